"""The chat topic: who is at a table, and their latest messages. It marks its client as present."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic import BaseModel

from pegboard.game import Json
from pegboard.web.auth import language_of
from pegboard.web.sockets.topic import StateTopic, validate


class ChatParams(BaseModel):
    table: str


class ChatTopic(StateTopic):
    @asynccontextmanager
    async def subscribed(self, params: Json) -> AsyncIterator[None]:
        self._live = live = await self.site.table_service.load(validate(ChatParams, params).table)
        live.check_may_look(await self.client.identify())
        async with self.site.chat_feed.subscribed(live, self.changed):
            with self.site.presence.connected(live, lambda: self.client.visitor, in_chat=True):
                yield

    async def state(self) -> Json:
        visitor, language = await self.client.identify(), language_of(self.client.websocket)
        return await self.site.chat_feed.state(self._live, visitor, language)
