"""Tell a folder that refuses every lock, as some network folders do, from a lock that is taken.

The system gives the same error in both cases. So we try to lock a new file, on which nobody else
can hold a lock.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

REFUSED = "refuses file locks, as some network folders do"
_LOCK_ERRORS = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR_LOCK, sqlite3.SQLITE_IOERR_RDLOCK}


def are_refused(folder: Path) -> bool:
    try:
        with (
            TemporaryDirectory(dir=folder, prefix=".locks-") as scratch,
            closing(sqlite3.connect(Path(scratch, "trial.db"), timeout=0)) as trial,
        ):
            trial.execute("BEGIN EXCLUSIVE")
    except (sqlite3.Error, OSError) as error:
        return getattr(error, "sqlite_errorcode", None) in _LOCK_ERRORS
    return False
