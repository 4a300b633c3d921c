"""The running site: the one place where services are built and their periodic tasks are run."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from pegboard.accounts.saved.service import SavedService
from pegboard.accounts.service import AccountService
from pegboard.accounts.sign_in_limit import SignInLimit
from pegboard.accounts.transfers import TransferService
from pegboard.coach.service import Coach
from pegboard.hosting import site_row
from pegboard.hosting.admin import Admin
from pegboard.hosting.arrivals import Arrivals
from pegboard.hosting.autostart import Autostart
from pegboard.hosting.backups import AutomaticBackups
from pegboard.hosting.restoring import Restorer
from pegboard.lobby.chat_feed import ChatFeed
from pegboard.lobby.cleanup import lobby_cleanup_tasks
from pegboard.lobby.home_feed import HomeFeed
from pegboard.lobby.joining import JoinService
from pegboard.lobby.lobby_feed import LobbyFeed
from pegboard.lobby.online import OnlineTracker
from pegboard.lobby.presence_tracker import PresenceTracker
from pegboard.moderation.access import AccessControl
from pegboard.moderation.blocks import BlockService
from pegboard.moderation.site_settings import SiteSettings
from pegboard.notifications.service import PushService
from pegboard.people.service import PeopleService
from pegboard.results.ratings import rate_finished_games
from pegboard.results.service import ResultService
from pegboard.store.commits import TABLE_TOPIC
from pegboard.store.expiry import expire_abandoned_tables
from pegboard.store.store import Store
from pegboard.store.table_storage import SqlStorage
from pegboard.store.urls import database_url
from pegboard.tables.scheduler import Scheduler
from pegboard.tables.service import TableService
from pegboard.tasks import PeriodicTask, logging_failure, running
from pegboard.tournaments.club_service import ClubService
from pegboard.tournaments.duplicate.games import DuplicateGames
from pegboard.tournaments.duplicate.rounds import DuplicateRounds
from pegboard.tournaments.duplicate.service import DuplicateService
from pegboard.tournaments.feed import TournamentFeed
from pegboard.tournaments.online import OnlineRounds
from pegboard.tournaments.service import TournamentService
from pegboard.tournaments.storage import TournamentStorage
from pegboard.web.addresses import (
    WILDCARD_ADDRESSES,
    Reach,
    home_network_address,
    reach_of,
    site_url,
)
from pegboard.web.game_site import game_sites, saved_kinds
from pegboard.web.middleware.rate_limit import HOUR, RateLimiter
from pegboard.web.push_client import PushClient
from pegboard.web.settings import Flags, Reachability
from pegboard.web.shutdown import Lifecycle, ShutdownGuard
from pegboard.web.table_terms import describe_for_lobby
from pegboard.workers.pool import Workers

WORKER_IDLE_SECONDS = 30
"""A worker holds more memory than the server does, so it ends when it has been idle this long."""
WORKER_IDLE_SECONDS_IN_PLAY = 600
"""Or this long while someone is at a table with a bot, since starting again takes a second."""


class Site:
    """Every service of one server. What they hold in memory is only a cache of the database."""

    def __init__(
        self,
        flags: Flags,
        chosen: SiteSettings,
        reachability: Reachability,
        store: Store,
        lifecycle: Lifecycle,
    ) -> None:
        self.flags = flags
        self.reachability = reachability
        self._chosen_at_start = chosen
        self.store = store
        self.lifecycle = lifecycle
        self.limits = limits = flags.limits
        self.rate_limiter = RateLimiter(limits)
        self.shutdown_guard = ShutdownGuard()
        self.workers = Workers(flags.workers, limits.player_jobs, limits.address_jobs)
        self.table_service = TableService(SqlStorage(store), self.workers)
        self.scheduler = Scheduler(self.table_service)
        store.pubsub.subscribe(TABLE_TOPIC, self.scheduler.changed_elsewhere)
        now = self.table_service.now
        sign_in_limit = SignInLimit(store, now, limits.sign_in_tries, limits.address_sign_in_tries)
        self.access = AccessControl(store, sign_in_limit)
        self.accounts = AccountService(
            store,
            self.table_service,
            sign_in_limit,
            self.access.refresh,
            partial(rate_finished_games, store),
            saved_kinds(),
        )
        self.saved = SavedService(store, now, saved_kinds(), limits.player_saved_bytes)
        self.transfers = TransferService(store, now, sign_in_limit)
        self.blocks = BlockService(store)
        self.presence = PresenceTracker(store, self.table_service)
        self.chat_feed = ChatFeed(store, self.table_service, limits.message_length)
        self.joining = JoinService(
            store, self.table_service, self.presence.recently_seen, limits.name_length
        )
        self.lobby_feed = LobbyFeed(store, now, describe_for_lobby)
        self.coach = Coach(store, self.table_service)
        self.results = ResultService(store, now)
        self.online = OnlineTracker(store, now, self.access.connected_players)
        self.people = PeopleService(store, now)
        self.home_feed = HomeFeed(store)
        self.tournament_storage = storage = TournamentStorage(store, self.workers, now)
        self.clubs = ClubService(storage, sign_in_limit, limits.name_length)
        self.duplicate_games = DuplicateGames(store, self.table_service, self.joining)
        self.duplicate = DuplicateService(self.duplicate_games, limits.name_length)
        duplicate_rounds = DuplicateRounds(storage, self.duplicate_games)
        self.tournaments = TournamentService(storage, self.clubs, duplicate_rounds)
        self.online_rounds = OnlineRounds(
            storage, self.table_service, self.joining, duplicate_rounds
        )
        self.tournament_feed = TournamentFeed(store)
        self.push_client = PushClient()
        titles = {name: game.title for name, game in game_sites().items()}
        self.push = PushService(
            store, self.table_service, self.push_client.post, flags.push_services, titles
        )
        self.admin = Admin(store, self.table_service)
        self.arrivals = Arrivals(store, reachability.public_url, now)
        backup_folder = flags.backup_folder or store.url.companion(".backups")
        self.backups = AutomaticBackups(store, backup_folder, flags.backup_days, now)
        work_keys = [key for key, kind in saved_kinds().items() if kind.is_work]
        self.restorer = Restorer(store, backup_folder, work_keys)
        self.autostart = autostart_for(flags)

    def periodic_tasks(self) -> list[PeriodicTask]:
        return [
            *self.scheduler.tasks,
            *self.access.tasks,
            self.accounts.cleanup_task(),
            *self.results.tasks,
            *self.coach.backfill.tasks,
            self.presence.task,
            self.online.task,
            self.arrivals.task,
            self.backups.task,
            self.chat_feed.task,
            self.lobby_feed.task,
            self.home_feed.task,
            *self.online_rounds.tasks,
            *(runner.task() for runner in self.duplicate_games.runners),
            self.tournament_feed.task,
            *self.push.tasks,
            *lobby_cleanup_tasks(self.store, self.table_service),
            PeriodicTask("table expiry", self._expire_empty_tables, every=600),
            PeriodicTask("idle workers", self._retire_idle_workers, every=5),
            PeriodicTask("restart", self._restart_if_needed, every=0.5),
        ]

    def needs_restart(self, chosen: SiteSettings) -> bool:
        """Whether the host's choices change who can reach this server."""
        return Reachability.of(self.flags, chosen) != Reachability.of(
            self.flags, self._chosen_at_start
        )

    async def _restart_if_needed(self) -> None:
        if self.needs_restart(self.access.settings):
            self.lifecycle.restart()

    async def _retire_idle_workers(self) -> None:
        watched = (live.table for live in self.table_service.watched.values())
        in_play = any(table.to_act and any(seat.bot for seat in table.seats) for table in watched)
        self.workers.retire_idle(WORKER_IDLE_SECONDS_IN_PLAY if in_play else WORKER_IDLE_SECONDS)

    async def _expire_empty_tables(self) -> None:
        idle_seconds = self.limits.empty_table_hours * HOUR
        await expire_abandoned_tables(self.store, self.table_service.now(), idle_seconds)

    def public_url(self, request: HTTPConnection) -> str:
        """The site's URL for use in invitations, with no trailing slash."""
        if self.reachability.public_url:
            return self.reachability.public_url
        scheme = "https" if request.url.is_secure else "http"
        requested = str(request.base_url.replace(scheme=scheme)).rstrip("/")
        # "localhost" is useless to a friend, so prefer an address that the server also listens on.
        is_local = reach_of(requested) == "this-computer"
        listens_everywhere = self.reachability.host in WILDCARD_ADDRESSES
        if is_local and listens_everywhere and (address := home_network_address()):
            return site_url(address, self.reachability.port)
        return requested

    def reach(self, request: HTTPConnection) -> Reach:
        return reach_of(self.public_url(request))

    def table_url(self, request: HTTPConnection, table_id: str) -> str:
        return f"{self.public_url(request)}/t/{table_id}"


def autostart_for(flags: Flags) -> Autostart | None:
    """None for a site that systemd runs, or whose flags hold a secret that a file should not."""
    file = database_url(flags.db).file
    if not file or flags.metrics_token or "STATE_DIRECTORY" in os.environ:
        return None
    return Autostart(flags.as_arguments(str(file)))


@asynccontextmanager
async def running_site(site: Site) -> AsyncIterator[None]:
    # Both before any request: the time spent down must be recorded as an outage, and a closed
    # site must not stand open for a moment.
    await site.scheduler.run_due_tables()
    await site.access.refresh()
    with logging_failure("noting the site's addresses"):
        await site.store.write(site_row.save_addresses, site.reachability.addresses())
    try:
        async with running(*site.periodic_tasks()):
            yield
    finally:
        await site.scheduler.stop()
        await site.push_client.close()
        site.workers.close()


async def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site


SiteDep = Annotated[Site, Depends(site_of)]
