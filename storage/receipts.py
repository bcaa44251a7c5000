"""Which updates have been acted on. A crash brings some again, and they must not act twice."""

import hashlib
import secrets
from sqlite3 import Connection

# How many receipts are kept. Polling repeats at most 100 updates. A webhook repeats a tap for up to
# 150 s, and this many receipts cover that time at 300 taps a second.
KEPT = 50_000
_SWEEP_EVERY = 500


def is_new(db: Connection, key: str) -> bool:
    """Note an update, and say whether this is the first time."""
    digest = int.from_bytes(hashlib.blake2b(key.encode(), digest_size=8).digest(), signed=True)
    row = db.execute("INSERT OR IGNORE INTO receipts (hash) VALUES (?)", (digest,))
    number = row.lastrowid or 0
    if row.rowcount and number % _SWEEP_EVERY == 0:
        db.execute("DELETE FROM receipts WHERE number <= ?", (number - KEPT,))
    return bool(row.rowcount)


def add_blank(db: Connection) -> None:
    """A small write that means nothing, to find out whether the disk takes any."""
    is_new(db, secrets.token_hex())
