import pytest

from pegboard.club import lobby, presence
from pegboard.club.presence import Presence
from pegboard.club.tidying import KEPT, tidy

pytestmark = pytest.mark.anyio


async def listed(club, status="waiting", before=None):
    page = await club.store.read(lambda db: lobby.public_tables(db, status, club.time(), before))
    return [listing.id for listing in page[0]], page[1]


async def vouch(club, room, seat, seconds, server="one"):
    there = [Presence(room.id, room.table.seats[seat].sitter, hosting=seat == 0)]
    await club.store.write(lambda db: presence.vouch(db, server, there, club.time() + seconds))


async def test_a_table_moves_from_the_lobby_to_the_games_to_watch(club, ann, bo):
    await club.table(ann, None)
    room = await club.table(ann, None, public=True)
    playing = await club.table(ann, bo, public=True)
    await club.win(ann, bo, public=True)
    assert await listed(club) == ([room.id], None)
    assert await listed(club, "playing") == ([playing.id], None)


async def test_a_host_who_is_never_seen_has_a_grace_period(club, ann):
    room = await club.table(ann, None, public=True)
    club.time.now += lobby.UNSEEN_GRACE - 1
    assert (await listed(club))[0] == [room.id]
    club.time.now += 1
    assert (await listed(club))[0] == []


async def test_a_table_whose_host_has_left_goes_and_is_later_closed(club, ann, bo):
    room = await club.table(ann, bo, None, public=True)
    await vouch(club, room, seat=1, seconds=10_000)
    await vouch(club, room, seat=0, seconds=0)
    club.time.now += lobby.RELOAD_GRACE
    await lobby.close_deserted_tables(club.store, club.hall)
    assert (await listed(club))[0] == []

    await vouch(club, room, seat=0, seconds=presence.LEASE, server="two")
    assert (await listed(club))[0] == [room.id]

    club.time.now += presence.LEASE + lobby.RELOAD_GRACE + lobby.RETURN_GRACE + 1
    await lobby.close_deserted_tables(club.store, club.hall)
    assert (room.table.status, room.table.match.winners) == ("over", ())


async def test_the_players_of_a_dead_server_are_away_when_its_word_lapses(club, ann, bo):
    room = await club.table(ann, bo)

    async def present():
        return (await club.store.read(lambda db: presence.present_at(db, [room.id], club.time())))[
            room.id
        ]

    await vouch(club, room, seat=1, seconds=presence.LEASE)
    await tidy(club.store, club.time())
    assert await present() == {room.table.seats[1].sitter}
    club.time.now += presence.LEASE
    assert await present() == set()

    await tidy(club.store, club.time() + KEPT + 1)
    club.time.now -= presence.LEASE
    assert await present() == set()


async def test_pages_neither_skip_nor_repeat_tables_of_one_moment(club, ann, monkeypatch):
    monkeypatch.setattr(lobby, "TABLES_A_PAGE", 2)
    ids = [(await club.table(ann, None, public=True)).id for _ in range(5)]
    seen, before = await listed(club)
    while before:
        more, before = await listed(club, before=before)
        seen += more
    assert seen == sorted(ids, reverse=True)


@pytest.mark.parametrize("believed", [0, 1], ids=["as it left them", "after a lost answer"])
async def test_a_server_renews_its_word_for_those_who_stay(club, ann, bo, believed):
    room, now = await club.table(ann, bo), club.time()
    stays, goes = (Presence(room.id, seat.sitter, hosting=False) for seat in room.table.seats)

    def renew(db):
        presence.vouch(db, "one", [stays, goes], now + 5)
        presence.vouch(db, "one", [goes], now)
        presence.renew(db, "one", [stays], now + 5 + believed, now + 20)
        return presence.present_at(db, [room.id], now + 19)[room.id]

    assert await club.store.write(renew) == {stays.sitter}
