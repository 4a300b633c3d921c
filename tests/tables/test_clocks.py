import asyncio

import pytest

from pegboard.game import IllegalError
from pegboard.tables import moves
from pegboard.tables.clocks import HAND_OVER_AFTER
from tests.support.tables import ANN, BO, CY, Venue

pytestmark = pytest.mark.anyio

ANN_STARTS = {"game": "top3", "options": {"first": 0}, "clock": 10}


async def until(room, hall, condition):
    changed = asyncio.Queue()
    await hall.listen(room, changed.put_nowait)
    while not condition():
        await asyncio.wait_for(changed.get(), 60)


async def test_whoever_runs_out_of_time_forfeits(venue):
    room = await venue.open(**ANN_STARTS)
    await venue.wait(9)
    assert room.table.status == "playing"
    await venue.wait(1)
    assert venue.look(room, BO)["view"]["winners"] == (1,)
    [record] = await venue.hall.records(room.id)
    assert record.header("timeout") == "0"


async def test_each_move_has_a_clock_of_its_own(venue):
    room = await venue.open(**ANN_STARTS)
    await venue.wait(8)
    await venue.move(room)
    await venue.wait(8)
    assert room.table.status == "playing"


async def test_a_tap_racing_the_timer_acts_once(venue):
    room = await venue.open(**ANN_STARTS)
    await venue.wait(9)
    venue.time.now += 1
    await asyncio.gather(venue.steward.tend_due_tables(), venue.move(room), return_exceptions=True)
    assert (room.table.decisions[0], room.table.status) in [(1, "playing"), (0, "over")]


async def test_an_opponents_discard_does_not_restart_my_clock(venue):
    room = await venue.open(clock=10)
    mine = room.table.clocks[0]
    await venue.wait(3)
    await venue.move(room, 1)
    assert room.table.clocks == (mine, None)


async def test_time_to_read_the_show_is_allowed_for(venue):
    room = await venue.open(clock=10)
    while not room.table.state.view(0)["shown"]:
        await venue.move(room)
    assert all(clock.deadline > venue.time() + 20 for clock in room.table.clocks)


async def test_time_that_the_site_was_down_counts_against_nobody(venue):
    room = await venue.open(**ANN_STARTS)
    await venue.wait(4)
    venue.time.now += 3600
    restarted = Venue(venue.store, venue.time)
    await restarted.steward.tend_due_tables()
    room = await restarted.hall.room(room.id)
    assert restarted.look(room, ANN)["deadlines"] == [venue.time() + 6, None]
    await restarted.wait(6)
    assert room.table.status == "over"


async def test_with_three_players_a_bot_takes_the_seat_of_one_out_of_time(venue):
    room = await venue.open(seats=(ANN, BO, CY), **ANN_STARTS)
    await venue.wait(10)
    await until(room, venue.hall, lambda: room.table.to_act == (1,))
    assert venue.look(room, ANN)["seat"] is None
    assert venue.look(room, BO)["table"]["seats"][0]["kind"] == "bot"


async def test_those_who_share_a_device_play_on_when_one_is_out_of_time(venue):
    room = await venue.open(seats=(ANN, ANN, ANN), **ANN_STARTS)
    await venue.wait(10)
    assert (room.table.status, room.seats_of(ANN)) == ("playing", [1, 2])


async def test_a_public_table_always_has_a_clock(venue):
    assert (await venue.open(public=True)).table.terms.clock == 60


async def test_with_no_clock_an_absent_players_seat_can_go_to_a_bot_and_back(venue):
    room = await venue.open("top3", options={"first": 0})

    def hand_over(draft):
        moves.hand_over(draft, asker=1, seat=0)

    with pytest.raises(IllegalError, match="5 minutes"):
        await venue.hall.change(room, hand_over)
    venue.time.now += HAND_OVER_AFTER
    await venue.hall.change(room, hand_over)
    await until(room, venue.hall, lambda: room.table.to_act == (1,))
    await venue.join(room, ANN)
    assert room.seats_of(ANN) == [0]


async def test_a_bots_turn_is_taken_over_when_its_server_dies(venue):
    dying = Venue(venue.store, venue.time)
    await dying.steward.stop()
    opened = await dying.open("top3", (ANN, "greedy"), {"first": 1})
    room = await venue.hall.room(opened.id)
    assert room.table.to_act == (1,)
    await venue.wait(2)
    await until(room, venue.hall, lambda: room.table.to_act == (0,))
