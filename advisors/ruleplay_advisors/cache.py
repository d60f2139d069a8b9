"""A model's replies, kept in a file that any number of processes may share."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from ruleplay.core.errors import UserError
from ruleplay_advisors.client import Reply
from ruleplay_advisors.final_answer import final_object

_APPLICATION = int.from_bytes(b"rply")
_LOCK_SECONDS = 60


@dataclass(frozen=True, slots=True)
class ReplyCache:
    path: Path

    def prepare(self) -> None:
        """Makes the file, and leaves alone one that is not a cache."""
        with self._opened() as database:
            database.execute("BEGIN IMMEDIATE")
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                database.execute(f"PRAGMA application_id = {_APPLICATION}")
                database.execute("CREATE TABLE replies (question TEXT PRIMARY KEY, reply TEXT NOT NULL)")
            if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION,):
                raise sqlite3.DatabaseError("it is another program's database")

    def get(self, digest: str) -> Reply | None:
        with self._opened() as database:
            row = database.execute("SELECT reply FROM replies WHERE question = ?", (digest,)).fetchone()
            if not row:
                return None
            if _is_the_models(reply := Reply(**json.loads(row[0]))):
                return reply
            # An earlier release kept some refusals, and some answers that were only thought of.
            database.execute("DELETE FROM replies WHERE question = ? AND reply = ?", (digest, row[0]))
        return None

    def keep(self, digest: str, reply: Reply) -> Reply:
        """If two runs asked at once, both go on with the reply that came first."""
        if not _is_the_models(reply):
            return reply
        stored = {name: value for name, value in asdict(reply).items() if name != "servers_doing"}
        with self._opened() as database:
            database.execute("INSERT OR IGNORE INTO replies VALUES (?, ?)", (digest, json.dumps(stored)))
        return self.get(digest) or reply

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, _LOCK_SECONDS)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise UserError(
                f"can't keep answers in {self.path}: {error}; name another file with --advisor-cache"
            ) from None


def _is_the_models(reply: Reply) -> bool:
    if reply.fields:
        return final_object(reply.said, reply.fields) is not None
    # An entry does not hold `servers_doing`, so that an earlier release can still read it.
    return bool(reply.said.strip()) and not (reply.servers_doing or reply.error.startswith("the server"))
