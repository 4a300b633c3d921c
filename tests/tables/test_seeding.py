import orjson
import pytest

from pegboard.fairness import SeededLuck, seed_hash
from pegboard.game import InvalidError
from pegboard.record import replay
from pegboard.tables import moves
from pegboard.tables.clocks import SEEDING_WAIT
from pegboard.tables.errors import StaleError
from pegboard.tables.snapshots import events_seen
from tests.support.tables import ANN, BO

pytestmark = pytest.mark.anyio

OPENING = """game: cribbage
player: Ann
player: Bo
options: dealer=0

* deal 5H 6D 7C JS QD KC / AH 2D 3C 9S 9D TC
0 discard QD KC
"""


async def add(venue, room, seat, randomness, game=1):
    await venue.hall.change(room, lambda draft: moves.add_randomness(draft, seat, game, randomness))


async def test_the_deal_waits_for_promised_randomness_and_follows_from_it(venue):
    room = await venue.open(options={"dealer": 0}, seeding=True)
    waiting = venue.look(room, ANN)
    assert (waiting["seeding"]["wanted"], waiting["view"]["hand"]) == (True, [])
    unseeded = room.table.state
    await add(venue, room, 0, "a" * 32)
    await add(venue, room, 1, "b" * 32)
    luck = SeededLuck(room.table.seed, {0: "a" * 32, 1: "b" * 32})
    assert room.table.state == unseeded.apply(None, unseeded.draw(luck))[0]
    assert waiting["seeding"]["hash"] == seed_hash(room.table.seed)


async def test_a_promise_that_is_not_kept_delays_the_deal_only_briefly(venue):
    room = await venue.open(seeding=True)
    await venue.wait(SEEDING_WAIT)
    assert room.table.to_act == (0, 1)
    with pytest.raises(StaleError):
        await add(venue, room, 0, "a" * 32)


async def test_every_game_of_a_match_is_seeded(venue):
    room = await venue.open("top3", (ANN,), {"attempts": 1, "best_of": 3}, seeding=True)
    await add(venue, room, 0, "a" * 32)
    await venue.play_out(room)
    between = venue.look(room, ANN)
    assert (between["seeding"]["game"], between["seeding"]["wanted"]) == (2, True)
    assert between["previous"]["winners"]


async def test_the_seed_is_revealed_when_the_game_ends_and_not_before(venue):
    room = await venue.open(options={"target": 31})

    async def told():
        events = events_seen(await venue.hall.history(room, 0), 0, 0)
        return orjson.dumps([venue.look(room, ANN), venue.look(room, BO), events]).decode()

    while room.table.to_act:
        assert room.table.seed not in await told()
        await venue.move(room)
    assert room.table.seed in await told()


async def test_a_table_starts_from_a_records_opening_and_a_script(venue):
    room = await venue.open(opening=OPENING, script=["starter 5c"])
    assert (room.table.to_act, room.table.decisions) == ((1,), (0, 0))
    await venue.move(room, 1, "discard AH 2D")
    assert room.table.state.view(0)["starter"] == "5C"
    await venue.play_out(room)
    [record] = await venue.hall.records(room.id)
    assert replay(record) == room.table.state
    assert record.header("seed") is None


async def test_a_script_that_no_longer_fits_gives_way_to_the_seed(venue):
    room = await venue.open("top3", (ANN,), script=["dice 1 2"])
    await venue.move(room, 0, "roll")
    assert len(room.table.state.view(0)["dice"]) == 5


async def test_set_cards_are_kept_out_of_public_games(venue):
    with pytest.raises(InvalidError, match="set cards"):
        await venue.open(opening=OPENING, public=True)
