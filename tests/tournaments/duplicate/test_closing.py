"""How a duplicate tournament ends, on a clock that the test moves."""

import pytest

from pegboard.errors import UnavailableError
from pegboard.game import IllegalError
from pegboard.lobby.newcomer import Credentials
from pegboard.tournaments import progress
from tests.support.evening import Evening

pytestmark = pytest.mark.anyio


@pytest.fixture
async def evening(club):
    opened = await Evening(club).open(
        3, "top3", {"attempts": 1}, format="duplicate", rounds=2, hours=4, opponent="bot:greedy"
    )
    await opened.start()
    return opened


async def begin(evening, player):
    grant = await evening.online.play(
        Credentials(cookie=str(player)), evening.id, player, seeding=True
    )
    live = await evening.tables.load(grant.table_id)
    await evening.club.harness.wait_for_bots(live)
    return live


async def test_it_closes_on_time_and_whoever_walked_away_loses(evening):
    for _ in range(2):
        await evening.club.harness.play_out_against_bots(await begin(evening, 1))
    walked_away = await begin(evening, 2)
    assert not (await evening.after(4 * 3600 - 1)).closed

    evening.club.time.now += 1
    with pytest.raises(IllegalError, match="no game to play"):
        await begin(evening, 3)
    evening.restart()
    await evening.online.advance_due()
    closed = await evening.after(0)
    results = {(g.players[0], g.round): g.outcome for g in closed.pairings}
    assert [results[1, number].kind for number in (1, 2)] == ["played", "played"]
    lost = [results[key][:2] for key in ((2, 1), (2, 2), (3, 1))]
    assert lost == [("resigned", 1), ("forfeit", 1), ("forfeit", 1)]
    assert progress.status(closed) == walked_away.table.status == "over"
    assert not walked_away.table.is_sealed


async def test_a_close_that_was_interrupted_is_finished_later(evening, monkeypatch):
    tables = [await begin(evening, player) for player in (1, 2)]

    async def fail(_):
        raise UnavailableError("The site is too busy. Please try again.")

    with monkeypatch.context() as patched, pytest.raises(UnavailableError):
        patched.setattr(evening.tables, "release_seeds", fail)
        await evening.directing.close()
    with pytest.raises(IllegalError, match="no game to play"):
        await begin(evening, 3)

    evening.club.time.now += 60
    await evening.online.advance_due()
    assert progress.status(await evening.after(0)) == "over"
    assert [(t.table.status, t.table.is_sealed) for t in tables] == [("over", False)] * 2
