"""Keep what this version makes, for later ones to open: python -m tests.releases.keep"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from pegboard.cli import main
from pegboard.client import Client, Seat
from tests.support.club import PASSWORD, Person
from tests.support.server import Server

OPTIONS = {"cribbage": {"target": 61}, "top3": {"attempts": 2, "joker": True}}


def first_legal(snapshot):
    return snapshot["legal"][0]


def play(server, client, folder):
    """For each game a finished table and an unfinished one, and all that is needed to sit there."""
    ann, seats = Person(server, "Ann").register(), []
    for game, options in OPTIONS.items():
        for finish in True, False:
            table = ann.open(game, seats=["me", "bot:greedy"], options=options).rpartition("/")[2]
            seat = Seat(client, table, ann.token)
            seat.move(first_legal(seat.wait()))
            if finish:
                seat.play(first_legal)
                (folder / f"{game}.txt").write_text(seat.record(), encoding="utf-8")
            seen = seat.wait()
            facts = {name: seen[name] for name in ("seq", "status", "decision", "legal")}
            facts["scores"] = seen["view"]["scores"]
            seats.append({"game": game, "table": table, "token": seat.token, "facts": facts})
    return {"name": ann.name, "password": PASSWORD, "cookies": dict(ann.cookies), "seats": seats}


def keep(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        with Server(Path(scratch, "site.db")) as server, Client(server.url) as client:
            keys = play(server, client, folder)
            assert main(["backup", str(folder / "site.backup"), "--db", server.db]) == 0
        with closing(sqlite3.connect(server.db)) as database:
            database.execute("VACUUM")
        shutil.copy(server.db, folder)
    (folder / "keys.json").write_text(json.dumps(keys, indent=2) + "\n")


if __name__ == "__main__":
    keep(Path(__file__).parent / version("pegboard"))
