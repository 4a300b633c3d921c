"""Reviews wait their turn for one process of low priority, so that they never slow play."""

import asyncio
from collections import OrderedDict

from pegboard.coach.review import Review, review
from pegboard.record import Record, write_record
from pegboard.tables.errors import TooManyError
from pegboard.tables.workers import Workers

LONGEST_QUEUE = 16
REVIEWS_KEPT = 32


class Reviewer:
    def __init__(self) -> None:
        self._worker = Workers(1, niceness=15)
        self._reviews: OrderedDict[str, asyncio.Task[Review]] = OrderedDict()

    async def review(self, record: Record) -> Review:
        """Everyone who asks for the same game, as both its players do, shares one review."""
        text = write_record(record)
        if text not in self._reviews:
            if sum(not task.done() for task in self._reviews.values()) >= LONGEST_QUEUE:
                raise TooManyError("Many games are waiting for a review. Please try again shortly.")
            task = self._reviews[text] = asyncio.create_task(self._worker.run(review, record))
            task.add_done_callback(lambda _: self._tidy(text))
        return await asyncio.shield(self._reviews[text])

    def close(self) -> None:
        self._worker.close()

    def _tidy(self, text: str) -> None:
        if self._reviews[text].cancelled() or self._reviews[text].exception():
            del self._reviews[text]
        # One worker takes them in order, so the oldest have finished.
        while len(self._reviews) > REVIEWS_KEPT:
            self._reviews.popitem(last=False)
