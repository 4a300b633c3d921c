"""The tables at which sets of deals are played: opening, grading and closing each one.

Every step can be done twice, or by two servers at once, with no harm.
"""

from pegboard.lobby.joining import JoinService, SeatGrant
from pegboard.lobby.newcomer import Credentials
from pegboard.results.delivery import DUPLICATE_JOB
from pegboard.store.job_runner import AsyncJobRunner
from pegboard.store.players import Player
from pegboard.store.store import Store
from pegboard.tables import moves
from pegboard.tables.draft import EntryDraft
from pegboard.tables.service import TableService
from pegboard.tournaments import queries
from pegboard.tournaments.duplicate import analysis, deal_sets, playthroughs
from pegboard.tournaments.duplicate.deal_sets import DealSet
from pegboard.tournaments.duplicate.field import club_of
from pegboard.tournaments.duplicate.playthroughs import PAR_LEVEL, Playthrough

CLOSING_JOB = "close playthrough"
"""Its key is a playthrough's id, and it is due when the deals close."""


class DuplicateGames:
    def __init__(self, store: Store, table_service: TableService, joining: JoinService) -> None:
        self.store, self.tables, self._joining = store, table_service, joining
        self.workers, self.now = table_service.workers, table_service.now
        self.runners = [
            AsyncJobRunner(store, DUPLICATE_JOB, self._grade_table, self.now),
            AsyncJobRunner(store, CLOSING_JOB, self.close, self.now),
        ]

    async def sit(
        self, credentials: Credentials, player: Player, deals: DealSet, playthrough_id: str
    ) -> SeatGrant:
        """Give a player their seat, at a table that is opened if the playthrough has none."""
        # A seat's token is derived from the player's own token or cookie, if they have one.
        if credentials.token or credentials.cookie:
            credentials = credentials._replace(request_secret=None)
        seeds = deals.seeds(self.now())
        grant = await self._joining.sit_against_bots(
            credentials, player, deals.table_terms, deals.bots, seeds, playthrough_id
        )
        # The deals may have closed while the table was opening.
        if (await self.store.read(deal_sets.read, deals.id)).is_closed(self.now()):
            await self.close(playthrough_id)
        return grant

    async def close(self, playthrough_id: str) -> None:
        """Reveal the seed. A ranked game that is still unfinished is lost."""
        game = await self.store.read(playthroughs.with_id, playthrough_id)
        if game and game.table_id:
            live = await self.tables.load(game.table_id)

            def forfeit(draft: EntryDraft) -> None:
                if game.ranked and not draft.table.match.over:
                    moves.time_out(draft, draft.table.people[0])

            await self.tables.change(live, forfeit)
            await self.tables.release_seeds(live)

    async def grade(self, deals: DealSet, game: Playthrough) -> None:
        """Grade a finished game, unless that has been done."""
        if game.table_id and game.outcome and not game.figures:
            played = await self.tables.with_games(game.table_id, analysis.moves_of)
            found = await self.workers.run(analysis.graded, deals, played[0], game.outcome)
            await self.store.write(playthroughs.save, game.id, found)

    async def play_par(self, deals: DealSet) -> None:
        """Have master play the deals, unless it has."""
        if not await self.store.read(playthroughs.has_par, deals.id):
            found = await self.workers.run(analysis.graded_as, deals, PAR_LEVEL)
            await self.store.write(playthroughs.add_par, deals.id, found, self.now())

    async def _grade_table(self, table_id: str) -> None:
        if game := await self.store.read(playthroughs.at_table, table_id):
            deals = await self.store.read(deal_sets.read, game.deal_set_id)
            await self.grade(deals, game)
            await self.play_par(deals)
            if club := await self.store.read(club_of, deals):
                topics = [queries.CLUB_TOPIC + club]
                await self.store.write(queries.touch, deals.tournament or "", topics=topics)
