import asyncio

import pytest

from pegboard.coach import reviewer as reviewer_module
from pegboard.coach.reviewer import Reviewer
from pegboard.game import IllegalError
from pegboard.record import read_records
from pegboard.tables.errors import TooManyError

pytestmark = pytest.mark.anyio


def record(name, lines="0 roll"):
    return read_records(f"game: top3\nplayer: {name}\n\n{lines}")[0]


async def test_reviews_queue_are_shared_and_are_refused_past_the_limit(monkeypatch):
    monkeypatch.setattr(reviewer_module, "LONGEST_QUEUE", 2)
    reviewer = Reviewer()
    asked = [record("Ann"), record("Ann"), record("Bo", "0 keep 1"), record("Cy")]
    try:
        one, same, illegal, refused = await asyncio.gather(
            *map(reviewer.review, asked), return_exceptions=True
        )
        assert one is same
        assert (type(illegal), type(refused)) == (IllegalError, TooManyError)
        assert str(illegal).startswith("Line 4")
        assert (await reviewer.review(record("Cy"))).record.players == ("Cy",)
    finally:
        reviewer.close()
