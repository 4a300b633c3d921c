"""The log is the truth, and memory only a cache of it."""

import asyncio
import gc

import pytest
from sqlalchemy import func, select, update

from pegboard.game import IllegalError
from pegboard.record import replay
from pegboard.store import schema
from pegboard.tables import hall as hall_module
from pegboard.tables.errors import DamagedError, NotFoundError, StaleError, UnavailableError
from pegboard.tables.snapshots import events_seen
from tests.support.tables import ANN, BO, CY, Venue

pytestmark = pytest.mark.anyio


@pytest.fixture
def elsewhere(venue):
    """Another server on the same database."""
    return Venue(venue.store, venue.time)


@pytest.mark.parametrize(
    ("game", "options"), [("cribbage", {"target": 31}), ("top3", {"attempts": 1})]
)
async def test_a_match_goes_on_from_any_point_after_a_restart(venue, game, options):
    room = await venue.open(game, options=options | {"best_of": 3})
    while room.table.to_act:
        restarted = Venue(venue.store, venue.time)
        again = await restarted.hall.room(room.id)
        assert again.table == room.table
        assert restarted.look(again, ANN) == venue.look(room, ANN)
        await restarted.move(again)
        room = again
    assert room.table.status == "over"


async def test_a_move_sent_twice_counts_once(venue, elsewhere):
    room = await venue.open()
    stale = await elsewhere.hall.room(room.id)
    move = {"seat": 0, "action": room.table.state.legal(0)[0], "move_id": "tap", "decision": 0}
    await asyncio.gather(venue.move(room, **move), venue.move(room, **move))
    await elsewhere.move(stale, **move)
    assert room.table.decisions == stale.table.decisions == (1, 0)


async def test_a_moves_id_cannot_be_used_for_another_action(venue):
    room = await venue.open()
    first, second = room.table.state.legal(0)[:2]
    await venue.move(room, 0, first, "tap")
    with pytest.raises(IllegalError, match="different action"):
        await venue.move(room, 0, second, "tap")


async def test_a_moves_id_belongs_to_its_seat(venue):
    room = await venue.open()
    await venue.move(room, 0, move_id="1")
    await venue.move(room, 1, move_id="1")
    assert room.table.decisions == (1, 1)


async def test_two_taps_on_one_decision_act_once(venue):
    room = await venue.open()
    taps = [venue.move(room, 0, action, decision=0) for action in room.table.state.legal(0)[:2]]
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    assert first is None
    assert isinstance(second, StaleError)


async def test_players_on_two_servers_discard_at_the_same_moment(venue, elsewhere):
    here = await venue.open()
    there = await elsewhere.hall.room(here.id)
    await asyncio.gather(venue.move(here, 0), elsewhere.move(there, 1))
    assert (await venue.hall.room(here.id)).table.state.view(0)["starter"]
    assert (await elsewhere.hall.room(here.id)).table == here.table


async def test_a_conflict_does_not_fail_the_rest_of_its_batch(venue, elsewhere):
    rooms = [await venue.open() for _ in range(8)]
    await elsewhere.move(await elsewhere.hall.room(rooms[3].id), 1)
    await asyncio.gather(*(venue.move(room, 0) for room in rooms))
    assert [room.table.decisions for room in rooms] == [(1, 0)] * 3 + [(1, 1)] + [(1, 0)] * 4


async def test_two_people_racing_for_one_seat_do_not_both_get_it(venue, elsewhere):
    here = await venue.open(seats=(ANN, None))
    there = await elsewhere.hall.room(here.id)
    joins = venue.join(here, BO), elsewhere.join(there, CY)
    outcomes = await asyncio.gather(*joins, return_exceptions=True)
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["FullError", "NoneType"]


async def test_nobody_sees_a_move_that_could_not_be_stored(venue, monkeypatch):
    room = await venue.open()
    before, heard = room.table, []
    await venue.hall.listen(room, heard.append)

    async def fail(commit):
        raise UnavailableError("The disk is full.")

    monkeypatch.setattr(venue.hall.storage, "append", fail)
    with pytest.raises(UnavailableError):
        await venue.move(room, 0)
    assert (room.table, heard) == (before, [])


async def test_a_commit_whose_answer_is_lost_is_found_in_the_log(venue, monkeypatch):
    room = await venue.open()
    append = venue.hall.storage.append

    async def lose_the_answer(commit):
        await append(commit)
        raise UnavailableError("The connection dropped.")

    monkeypatch.setattr(venue.hall.storage, "append", lose_the_answer)
    await venue.move(room, 0)
    assert room.table.decisions == (1, 0)


async def test_a_listener_hears_every_event_once_from_any_seq(venue):
    room = await venue.open(options={"target": 31})
    for _ in range(4):
        await venue.move(room)
    listeners = {after: [] for after in range(room.table.seq + 1)}
    for after, heard in listeners.items():
        await venue.hall.listen(room, heard.append, after)
    await venue.play_out(room)
    for after, heard in listeners.items():
        numbers = [event["seq"] for event in events_seen(heard, 0, after)]
        assert numbers == list(range(after + 1, room.table.seq + 1))


async def test_a_sweep_finds_moves_that_no_notification_told_of(venue, elsewhere):
    room = await venue.open()
    heard = asyncio.Queue()
    await venue.hall.listen(room, heard.put_nowait)
    await elsewhere.move(await elsewhere.hall.room(room.id), 1)
    await venue.steward.sweep()
    assert (await asyncio.wait_for(heard.get(), 30)).steps[0]["seat"] == 1


async def test_memory_holds_only_recent_and_watched_tables(venue, monkeypatch):
    monkeypatch.setattr(hall_module, "RECENT_TABLES", 2)
    watched = await venue.open()
    await venue.hall.listen(watched, print)
    ids = [watched.id] + [(await venue.open()).id for _ in range(5)]
    del watched
    gc.collect()
    assert set(venue.hall._rooms) == {ids[0], *ids[-2:]}


async def test_each_game_of_a_match_has_a_record_that_replays(venue):
    room = await venue.open(options={"target": 31, "best_of": 3})
    assert await venue.hall.records(room.id) == []
    await venue.play_out(room)
    records = await venue.hall.records(room.id)
    winners = [replay(record).winners[0] for record in records]
    assert tuple(map(winners.count, (0, 1))) == room.table.match.wins
    assert max(room.table.match.wins) == 2
    assert records[1].options["dealer"] == 1 - winners[0]
    assert len({record.header("seed") for record in records}) == len(records)


async def test_names_stay_out_of_the_log(venue):
    room = await venue.open(options={"target": 31})
    await venue.play_out(room)
    named = select(func.count()).where((schema.log.c.steps + schema.log.c.events).contains('"Ann"'))
    assert await venue.store.read(lambda db: db.scalar(named)) == 0


@pytest.mark.parametrize("damage", ["{", '[{"do": "act", "seat": 0, "action": "play ZZ"}]'])
async def test_a_damaged_table_harms_no_other(venue, elsewhere, damage):
    damaged, sound = await venue.open(), await venue.open()
    await venue.move(damaged)
    log = schema.log
    spoil = update(log).where(log.c.table_id == damaged.id, log.c.seq > 1).values(steps=damage)
    await venue.store.write(lambda db: db.execute(spoil))
    with pytest.raises(DamagedError):
        await elsewhere.hall.room(damaged.id)
    await elsewhere.move(await elsewhere.hall.room(sound.id))


@pytest.mark.parametrize("table_id", ["a" * 20, "", "\0", "a" * 5000])
async def test_an_unknown_table_is_not_found(venue, table_id):
    with pytest.raises(NotFoundError):
        await venue.hall.room(table_id)
