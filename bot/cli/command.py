"""What the commands have in common: how they find the database, and how they fail."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ENV_FILE = Path(".env")


class Failure(Exception):
    """Ends the command with this one line on standard error."""

    def __init__(self, reason: object, status: int = 1) -> None:
        super().__init__(str(reason))
        self.status = status


def configured_database() -> Path:
    from bot.settings import BadSetting, database_path, gather

    try:
        given = gather(os.environ, ENV_FILE, to_run=False)
        for warning in given.warnings:
            print(warning, file=sys.stderr)
        return database_path(given.values)
    except BadSetting as error:
        raise Failure(error) from None


@contextmanager
def database_beside_the_bot(*, to_change: bool = False) -> Iterator[sqlite3.Connection]:
    from storage.files import Unusable, open_to_change, open_to_read

    path = configured_database()
    try:
        with closing((open_to_change if to_change else open_to_read)(path)) as db:
            yield db
    except Unusable as error:
        raise Failure(error) from None
    except sqlite3.Error as error:
        raise Failure(f"Cannot use the database {path.absolute()}: {error}.") from None
