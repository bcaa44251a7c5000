"""What the commands have in common: how they find the database, and how they fail."""

import os
import sys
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
