"""Online tables, deadlines and notices, on a clock that the test moves."""

from types import SimpleNamespace

import pytest

from pegboard.errors import ForbiddenError
from pegboard.game import IllegalError
from pegboard.lobby.home import tables_on_home
from pegboard.lobby.newcomer import Credentials
from pegboard.notifications.service import Answer, PushService
from pegboard.notifications.subscriptions import Subscription
from pegboard.tables import seating
from pegboard.tokens import hash_secret
from pegboard.tournaments import progress
from pegboard.tournaments.actions import TypedResult
from pegboard.tournaments.openings import DAY
from tests.support.evening import Evening
from tests.support.push_service import Device

pytestmark = pytest.mark.anyio

DIRECTOR = SimpleNamespace(is_director=True)


@pytest.fixture
def evening(club):
    return Evening(club)


def open_games(tournament):
    return [game for game in tournament.pairings if game.opening]


def cards(tournament):
    return {row.player: str(row.totals) for row in progress.standings(tournament)}


async def test_a_game_opens_once_both_its_players_are_free_and_enters_its_own_result(evening):
    await evening.open(6, "top3", {"attempts": 1}, rounds=2)
    *finished, slow = open_games(await evening.start())
    for game in finished:
        live = await evening.sit(*game.players)
        assert not live.table.hints
        await evening.club.harness.play_out(live)
    night = await evening.after(0)
    assert night.pairing(game.id).outcome.scores == live.table.state.scores
    [waiting, next_game] = open_games(night)
    assert (waiting, next_game.round) == (slow, 2)
    assert set(next_game.players).isdisjoint(slow.players)
    [kept_waiting, *_] = {*range(1, 7)} - {*next_game.players, *slow.players}
    with pytest.raises(IllegalError, match="no game to play"):
        await evening.sit(kept_waiting)


async def test_whoever_does_not_sit_down_in_time_forfeits_unless_given_more(evening):
    await evening.open(6, rounds=1)
    half, empty, given_more = open_games(await evening.start())
    await evening.sit(half.players[1])
    await evening.directing.give_more_time(given_more.id, 300)
    assert len(open_games(await evening.after(599))) == 3
    night = await evening.after(1)
    assert [game.id for game in open_games(night)] == [given_more.id]
    assert [cards(night)[player] for player in half.players] == ["0/0 -10", "2/1 +10"]
    assert [cards(night)[player] for player in empty.players] == ["0/0 +0"] * 2
    await evening.sit(*given_more.players)
    assert len(open_games(await evening.after(3600))) == 1


async def test_nobody_forfeits_because_the_site_was_down(evening):
    await (await evening.open(2, rounds=1)).start()
    evening.club.time.now += 3600
    evening.restart()
    assert open_games(await evening.after(119))
    assert not open_games(await evening.after(1))


async def test_in_a_league_the_slower_player_forfeits_whoever_is_to_move(evening):
    await evening.open(2, "top3", {"first": 0}, rounds=1, days=7)
    [game] = open_games(await evening.start())
    live = await evening.sit(*game.players)
    assert (live.table.terms.clock, live.table.terms.slow) == (None, True)
    await evening.after(6 * DAY)
    while 0 in live.table.to_act:
        await evening.club.harness.move(live)
    assert progress.winners(await evening.after(DAY)) == [game.players[1]]


async def test_the_director_overrules_a_table_and_clearing_that_opens_another(evening):
    await evening.open(2, rounds=1)
    [game] = open_games(await evening.start())
    live = await evening.sit(*game.players)
    await evening.service.enter_result(evening.stored, DIRECTOR, game.id, TypedResult(spread=-4))
    assert progress.winners(await evening.after(0)) == [game.players[1]]
    assert live.table.match.ending["reason"] == "director"
    await evening.service.enter_result(evening.stored, DIRECTOR, game.id, TypedResult())
    table = (await evening.sit(*game.players)).table
    assert (table.status, table.options["stakes"]) == ("playing", "game-points")


async def test_in_a_knockout_the_higher_seed_deals_first_and_then_the_loser(evening):
    await (await evening.open(3, format="knockout", best_of=3)).start()
    for dealer in 1, 0:
        live = await evening.sit(3, 2)
        assert live.table.options["dealer"] == dealer
        assert "stakes" not in live.table.options
        await evening.resign(live, 0)
    assert [game.players for game in open_games(await evening.after(0))] == [(1, 2)]


async def test_a_notable_hand_is_noted_once(evening):
    await evening.open(2, options={"start": [100, 100], "dealer": 1}, rounds=1)
    [game] = open_games(await evening.start())
    live = await evening.sit(game.players[0])
    script = ("deal 5H 5D 5S JC AH 2H / 9C 9D 8C 8D KC KD", "starter 5C")
    live.table = live.table._replace(terms=live.table.terms._replace(script=script))
    await evening.sit(game.players[1])
    await evening.club.harness.move(live, 0, "discard AH 2H")
    await evening.club.harness.play_out(live)
    await evening.after(0)
    assert (await evening.after(0)).entrant(game.players[0]).hands == (29,)


async def test_the_table_has_no_host_and_no_seat_for_anyone_else(evening):
    await (await evening.open(2)).start()
    live = await evening.sit(1)
    [mine] = live.table.people
    with pytest.raises(ForbiddenError):
        await evening.tables.change(live, lambda d: seating.seat_bot(d, mine, 1 - mine, "club"))
    await evening.resign(live, mine)
    with pytest.raises(ForbiddenError):
        stranger = Credentials(cookie="stranger")
        await evening.joining.join(stranger, live.id, name="", seat=None, code=None, seeding=False)
    assert await evening.sit(1, 2) is live
    assert live.table.status == "playing"


async def test_a_round_is_on_home_and_is_told_once(evening, club):
    await evening.open(2)
    ann, device = await club.guest(hash_secret("1")), Device("https://push.example.org/1")

    async def post(_, headers, body):
        return Answer(device.receive(headers, body)[0])

    push = PushService(
        club.store, evening.tables, post, [device.endpoint], {"cribbage": "Cribbage"}
    )
    keys, context = (
        device.subscription["keys"].values(),
        ("en", "UTC", "https://example.org", 0, None),
    )
    await push.subscribe(Subscription(ann.id, hash_secret("1"), device.endpoint, *keys, *context))
    await evening.start()
    for _ in range(2):
        await evening.after(3)
        await push.send_due()
    assert device.titles == ["Your next game is ready"]
    [listed] = await tables_on_home(club.store, evening.tables, ann.id)
    assert listed.position[:2] == ("round", True)
