"""The game of the day, across midnights, time zones and restarts, on the test's own clock."""

from datetime import UTC, date, datetime
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from pegboard.errors import NotFoundError
from pegboard.fairness import seed_hash
from pegboard.game import IllegalError
from pegboard.lobby.newcomer import Credentials
from pegboard.record import verify
from pegboard.tables import moves
from pegboard.tables.sitters import Visitor
from pegboard.tournaments.duplicate import days
from pegboard.tournaments.duplicate.service import DuplicateService
from tests.support.evening import Evening
from tests.support.service_fixtures import Club
from tests.support.tables import TableHarness

pytestmark = pytest.mark.anyio

KIRITIMATI, AMSTERDAM, SAMOA = map(
    ZoneInfo, ("Pacific/Kiritimati", "Europe/Amsterdam", "Pacific/Pago_Pago")
)


class Daily:
    """Each player's cookie is their name."""

    def __init__(self, club):
        self.club, self.games = club, Evening(club).games
        self.service = DuplicateService(self.games, 40)

    def at(self, moment, zone=UTC):
        self.club.time.now = datetime.fromisoformat(moment).replace(tzinfo=zone).timestamp()
        return self

    async def deals(self, zone=UTC, day=None):
        return await self.service.of_day("top3", {"attempts": 1}, day, zone)

    async def begin(self, name, zone=UTC, day=None):
        deals = await self.deals(zone, day)
        grant = await self.service.play(Credentials(cookie=name), deals, name, zone)
        return await self.club.table_service.load(grant.table_id)

    async def play(self, name, zone=UTC, day=None):
        live = await self.begin(name, zone, day)
        await self.club.harness.play_out_against_bots(live)
        return live

    async def seen_by(self, live, zone=UTC):
        deals = await self.service.find(live.table.terms.deals)
        return await self.service.describe(deals, Visitor(player=live.sitter_at(0).player), zone)

    async def run_jobs(self):
        for runner in self.games.runners:
            await runner.run_due()


@pytest.fixture
def daily(club):
    return Daily(club).at("2030-05-01T10:30")


async def test_a_day_is_the_players_own_date_and_one_seed_tells_nothing_of_another(daily):
    at_once = [await daily.deals(zone) for zone in (SAMOA, AMSTERDAM, KIRITIMATI)]
    assert [each.day for each in at_once] == ["2030-04-30", "2030-05-01", "2030-05-02"]
    assert len({each.seed for each in at_once}) == 3
    assert [each.terms.options["first"] for each in at_once] in ([0, 1, 0], [1, 0, 1])
    made_again = days.new_deals(at_once[1].terms.game, {}, date(2030, 5, 1))
    assert made_again.seed != at_once[1].seed

    assert (await daily.at("2030-05-01T23:59:59", SAMOA).deals(SAMOA)).id == at_once[1].id
    assert (await daily.at("2030-05-02T00:00:00", SAMOA).deals(SAMOA)).id == at_once[2].id
    for day in date(2030, 5, 3), date(2029, 5, 1):
        with pytest.raises(NotFoundError):
            await daily.deals(SAMOA, day)


async def test_tomorrows_game_cannot_be_begun_by_its_link(daily):
    tomorrow = await daily.deals(KIRITIMATI)
    with pytest.raises(IllegalError, match="has not begun"):
        await daily.service.play(Credentials(cookie="Ann"), tomorrow, "Ann", AMSTERDAM)


async def test_a_day_closes_once_it_has_ended_everywhere_even_after_a_restart(daily, club):
    ann, bo = await daily.play("Ann", AMSTERDAM), await daily.begin("Bo", AMSTERDAM)
    late = await daily.at("2030-05-02T00:00", AMSTERDAM).begin("Cy", AMSTERDAM, date(2030, 5, 1))
    published = (await daily.seen_by(ann))["seed_hash"]
    await club.harness.wait_for_bots(bo)

    await daily.at("2030-05-02T11:59:59").run_jobs()
    [record] = await club.harness.records(ann.id)
    assert (record.header("seed"), record.header("seed-hash")) == (None, published)
    assert all(live.table.is_sealed for live in (ann, bo, late))
    assert bo.table.status == "playing"

    restarted = Club(TableHarness(club.store, club.time))
    await Daily(restarted).at("2030-05-02T12:00").run_jobs()
    ann, bo, late = [await club.table_service.load(live.id) for live in (ann, bo, late)]
    [record] = await club.harness.records(ann.id)
    assert verify(record).status == "verified"
    assert seed_hash(record.header("seed")) == published
    assert (bo.table.match.winners, bo.table.match.ending["seat"]) == ((1,), 0)
    assert (late.table.status, late.table.is_sealed) == ("playing", False)
    restarted.harness.workers.close()


async def test_a_player_gets_one_game_and_no_hints(daily):
    first = await daily.begin("Ann")
    assert not first.table.hints and not first.table.allows_taking_back
    await daily.club.table_service.change(first, partial(moves.resign, first, seat=0))
    assert await daily.begin("Ann") is first
    seen = await daily.seen_by(first)
    assert [(g["bot"], g["played_out"], g["place"]) for g in seen["games"]] == [
        ("master", True, None),
        (None, False, 1),
    ]
    assert seen["streak"] == 0


async def test_a_streak_counts_days_begun_on_the_day_and_a_past_day_is_not_ranked(daily):
    await daily.at("2030-04-29T12:00").play("Ann")
    await daily.at("2030-05-01T12:00").play("Ann")
    over_midnight = await daily.at("2030-05-02T23:59").begin("Ann")
    daily.at("2030-05-03T00:05")
    await daily.club.harness.play_out_against_bots(over_midnight)
    assert (await daily.seen_by(over_midnight))["streak"] == 2

    past = await daily.play("Ann", day=date(2030, 4, 30))
    seen = await daily.seen_by(past)
    assert (seen["streak"], seen["mine"]["ranked"], seen["field"]) == (2, False, None)
    assert verify(*await daily.club.harness.records(past.id)).status == "verified"
    player = past.sitter_at(0).player
    daily.at("2030-05-04T00:00")
    assert await daily.service.today("top3", player, UTC) == {"state": "unplayed", "streak": 0}
    assert (await daily.service.today("top3", player, SAMOA))["streak"] == 2
