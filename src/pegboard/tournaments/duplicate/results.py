"""A duplicate tournament's results, which stay out of its state until it closes.

The state is public, and a result tells something of the cards. So until then each reader gets the
state with only the rounds that they have finished themselves.
"""

from collections import defaultdict
from collections.abc import Sequence

from pydantic_core import to_json

from pegboard.game import Json
from pegboard.tournaments import views
from pegboard.tournaments.duplicate import ranking
from pegboard.tournaments.duplicate.playthroughs import Playthrough
from pegboard.tournaments.openings import outcome_of
from pegboard.tournaments.scoring import PairingResult
from pegboard.tournaments.state import Pairing, Tournament

Played = Sequence[tuple[int, Playthrough]]
"""Each with the number of its round."""

_NOT_PLAYED = PairingResult("forfeit", winner=1)


def with_results(
    tournament: Tournament, played: Played, unplayed: PairingResult | None
) -> Tournament:
    """Give every entrant their games. A game's id is the same for every reader."""
    rounds = tournament.settings.rounds
    results = {(each.member, n): outcome_of(each.outcome) for n, each in played if each.outcome}
    games = (
        Pairing(
            (entrant.id - 1) * rounds + number, "qualifying", number, 0, (entrant.id,)
        )._replace(ruling=results.get((entrant.id, number)) or unplayed, against_bot=True)
        for number in range(1, rounds + 1)
        for entrant in tournament.entrants
    )
    return tournament.with_pairings(games)


def close(tournament: Tournament, played: Played) -> Tournament:
    if tournament.closed or tournament.started_at is None:
        return tournament._replace(closed=True)
    return with_results(tournament, played, _NOT_PLAYED)._replace(closed=True)


def describe(state: str, context: views.Context, played: Played) -> bytes:
    """`played` is what the reader may see."""
    tournament = Tournament.loads(state)
    if tournament.started_at is not None and not tournament.closed:
        tournament = with_results(tournament, played, None)
    by_entrant = defaultdict(list)
    for _, each in played:
        by_entrant[each.member or 0].append(each)
    by_play: list[Json] = [
        {"player": player, "name": context.names[player], **placing._asdict()}
        for player, placing in ranking.by_play(by_entrant).items()
    ]
    return to_json(views.described(tournament, context) | {"play_ranking": by_play})
