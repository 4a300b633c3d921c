"""A stretch of network between a server and its PostgreSQL, on which messages can be lost."""

import socket
import struct
from contextlib import suppress
from threading import Thread

NOTIFICATION, COMMAND_COMPLETE = b"A", b"C"


class Relay:
    def __init__(self, cluster):
        self.lose_notifications = False
        self.notifications_lost = 0
        self.commit_answers_to_lose = 0
        self._database = ("127.0.0.1", cluster.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        port = self._listener.getsockname()[1]
        direct = cluster.new_database()
        self.url = (
            direct.replace(f":{cluster.port}/", f":{port}/") + "?sslmode=disable&gssencmode=disable"
        )

    def __enter__(self):
        Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _cut(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                server, _ = self._listener.accept()
                database = socket.create_connection(self._database)
                server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                Thread(target=self._carry_questions, args=(server, database), daemon=True).start()
                Thread(target=self._carry_answers, args=(server, database), daemon=True).start()

    def _carry_questions(self, server, database):
        with suppress(OSError):
            while data := server.recv(1 << 16):
                database.sendall(data)
        _cut(server, database)

    def _carry_answers(self, server, database):
        inserted = False
        with suppress(OSError, struct.error), database.makefile("rb") as answers:
            while True:
                kind, length = struct.unpack("!cI", head := answers.read(5))
                body = answers.read(length - 4)
                if kind == NOTIFICATION and self.lose_notifications:
                    self.notifications_lost += 1
                    continue
                if kind == COMMAND_COMPLETE:
                    inserted = body.startswith(b"INSERT") or (inserted and body != b"BEGIN\0")
                    if body == b"COMMIT\0" and inserted and self.commit_answers_to_lose:
                        self.commit_answers_to_lose -= 1
                        break
                server.sendall(head + body)
        _cut(server, database)


def _cut(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()
