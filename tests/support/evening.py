"""An online tournament on a real database, with no HTTP and a clock that the test moves."""

from pegboard.lobby.joining import JoinService
from pegboard.lobby.newcomer import Credentials
from pegboard.tables import moves
from pegboard.tables.sitters import Visitor
from pegboard.tournaments.access import Applicant
from pegboard.tournaments.club_service import ClubService
from pegboard.tournaments.directing import Directing
from pegboard.tournaments.duplicate.games import DuplicateGames
from pegboard.tournaments.duplicate.rounds import DuplicateRounds
from pegboard.tournaments.online import OnlineRounds
from pegboard.tournaments.service import TournamentService
from pegboard.tournaments.settings import Settings
from pegboard.tournaments.state import Tournament
from pegboard.tournaments.storage import TournamentStorage
from tests.support.tournaments import NAMES


class Evening:
    """Each player's cookie is their number."""

    def __init__(self, club):
        self.club, self.tables = club, club.table_service
        self.storage = TournamentStorage(club.store, club.harness.workers, club.time)
        self.clubs = ClubService(self.storage, None, 40)
        self.joining = JoinService(club.store, self.tables, self._nobody, 40)
        self.games = DuplicateGames(club.store, self.tables, self.joining)
        self.duplicate = DuplicateRounds(self.storage, self.games)
        self.service = TournamentService(self.storage, self.clubs, self.duplicate)
        self.restart()

    async def _nobody(self, _):
        return ()

    def restart(self):
        self.online = OnlineRounds(self.storage, self.tables, self.joining, self.duplicate)

    async def open(self, players, game="cribbage", options=None, **settings):
        settings = Settings(game, options or {}, online=True, **settings)
        applicant = Applicant.of(Credentials())
        self.id, *_ = await self.service.create("A", settings, [], None, applicant, Visitor())
        for number, name in enumerate(NAMES[:players], 1):
            await self.service.join(self.id, Applicant.of(Credentials(cookie=str(number))), name)
        self.stored = await self.storage.read(self.id)
        self.directing = Directing(self.storage, self.clubs, self.online, self.stored)
        return self

    async def start(self):
        await self.directing.start()
        return await self.after(0)

    async def after(self, seconds):
        self.club.time.now += seconds
        await self.online.advance(self.id)
        return Tournament.loads((await self.storage.read(self.id)).state)

    async def sit(self, *players):
        for player in players:
            cookie = Credentials(cookie=str(player))
            grant = await self.online.play(cookie, self.id, player, seeding=False)
        return await self.tables.load(grant.table_id)

    async def resign(self, live, seat):
        await self.tables.change(live, lambda draft: moves.resign(live, draft, seat))
