"""What a director does to one tournament. Each change is logged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from pegboard.game import IllegalError, InvalidError, Json
from pegboard.tokens import new_secret
from pegboard.tournaments import actions, queries, roster
from pegboard.tournaments.club_service import ClubService
from pegboard.tournaments.online import OnlineRounds
from pegboard.tournaments.queries import Change, ChangeKind, Stored
from pegboard.tournaments.storage import TournamentStorage
from pegboard.tournaments.transition import Action, entrant_ids
from pegboard.tournaments.undo import undo


@dataclass
class Directing:
    """The caller has checked that the request is a director's."""

    storage: TournamentStorage
    clubs: ClubService
    online: OnlineRounds
    stored: Stored

    async def start(self) -> None:
        action = partial(actions.start, now=self.storage.now(), seed=new_secret())
        await self._redraw(action, "started")

    async def close(self) -> None:
        if self.stored.settings.is_duplicate:
            await self.online.duplicate.close(self.stored)
        else:
            await self._change(actions.close, "closed")

    async def delete(self) -> None:
        await self.close()
        await self.online.advance(self.stored.id)
        store = self.storage.store
        await store.write(queries.delete_tournament, self.stored.id, topics=self.stored.topics)

    async def enter(self, typed: Sequence[str], members: Sequence[int], first: int | None) -> None:
        """Add members by name or by number. A new name joins the roster too."""
        store, club_id = self.storage.store, self.stored.club_id
        names = await self.clubs.clean(typed)
        known = await store.read(roster.read_roster, club_id)
        if not known.keys() >= set(members):
            raise InvalidError("That player is not on the roster.")
        players = [
            *members,
            *(await store.write(roster.find_or_add, club_id, names) if names else ()),
        ]
        players = list(dict.fromkeys(players))
        action = partial(actions.enter, players=players, first_round=first, seed=new_secret())
        if not await self._redraw(action, "entered", players=players) and len(names) == 1:
            raise InvalidError('"{name}" is there twice. Add an initial to one.', name=names[0])

    async def leave(self, player: int, first: int | None) -> None:
        action = partial(actions.leave, player=player, first_round=first, seed=new_secret())
        await self._redraw(action, "left", players=[player])

    async def set_fixed_seat(self, player: int, is_fixed: bool) -> None:
        action = partial(
            actions.set_fixed_seat, player=player, is_fixed=is_fixed, seed=new_secret()
        )
        await self._redraw(action, "fixed_seat", players=[player])

    async def set_seed(self, player: int, seed: int) -> None:
        action = partial(actions.set_seed, player=player, seed=seed)
        await self._change(action, "seeded", players=[player])

    async def set_hands(self, player: int, hands: Sequence[int]) -> None:
        action = partial(actions.set_hands, player=player, hands=hands)
        await self._change(action, "hands", players=[player])

    async def set_rounds(self, rounds: int) -> None:
        action = partial(actions.set_rounds, rounds=rounds, seed=new_secret())
        await self._redraw(action, "rounds", rounds=rounds)

    async def enter_card(self, player: int, card: Mapping[int, int | None]) -> None:
        action = partial(actions.enter_card, player=player, card=card)
        await self._change(action, "card", players=[player])

    async def give_more_time(self, game: int, seconds: int) -> None:
        now = self.storage.now()
        action = partial(actions.give_more_time, number=game, seconds=seconds, now=now)
        await self.storage.change(self.stored.id, action, Change("more_time", {}), game_id=game)

    async def rename(self, player: int, typed: str) -> None:
        """If the roster has the right spelling already, that member takes over these games."""
        [name], club_id = await self.clubs.clean([typed]), self.stored.club_id
        entered = await self.storage.compute(entrant_ids, self.stored)
        other = await self.storage.store.read(roster.named, club_id, name)
        if other and other.number not in entered and not self.stored.settings.is_duplicate:
            action = partial(actions.substitute, player=player, other=other.number)
            await self._change(action, "substituted", players=[player, other.number])
            return

        def rename(connection: Connection) -> None:
            if roster.rename(connection, club_id, player, name):
                self._log(connection, "renamed", players=[player])

        await self.storage.store.write(rename, topics=self.stored.topics)

    async def release(self, player: int, *, own_wish: bool = False) -> None:
        """Undo a claim to a name. Whoever had it loses any table at which they sit under it."""

        def release(connection: Connection) -> bool:
            if was_claimed := roster.release(connection, self.stored.club_id, player):
                self._log(connection, "released", players=[player])
            return was_claimed

        if await self.storage.store.write(release, topics=self.stored.topics) and not own_wish:
            action = partial(actions.reopen_table, player=player)
            await self._change(action, "reopened", players=[player])

    async def changes(self, before: int | None) -> list[Json]:
        return await self.storage.store.read(queries.read_changes, self.stored.id, before)

    async def undo(self, number: int, *, redo: bool) -> None:
        change = await self.storage.store.read(queries.read_change, self.stored.id, number)
        kind: ChangeKind = "redone" if redo else "undone"
        if change["undone"] != redo:
            return
        if change["difference"]:
            action = partial(undo, stored_difference=change["difference"], redo=redo)
            await self._change(action, kind, change=number)
        elif change["kind"] == "renamed":

            def restore(connection: Connection) -> None:
                roster.restore_former_name(
                    connection, self.stored.club_id, *change["details"]["players"]
                )
                self._log(connection, kind, change=number)

            await self.storage.store.write(restore, topics=self.stored.topics)
        elif change["kind"] == "claimed" and not redo:
            await self.release(*change["details"]["players"])
            await self.storage.store.write(partial(self._log, kind=kind, change=number))
        else:
            raise IllegalError("That change cannot be undone.")

    async def _change(self, action: Action, kind: ChangeKind, **details: object) -> bool:
        return await self.storage.change(self.stored.id, action, Change(kind, details))

    async def _redraw(self, action: Action, kind: ChangeKind, **details: object) -> bool:
        change = Change(kind, details)
        return await self.storage.change(self.stored.id, action, change, redraws=True)

    def _log(self, connection: Connection, kind: ChangeKind, **details: object) -> None:
        queries.touch(connection, self.stored.id)
        queries.log_change(connection, self.stored.id, Change(kind, details), self.storage.now())
