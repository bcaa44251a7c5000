"""Single facts that belong to no chat, such as when the bot was stopped."""

from sqlite3 import Connection
from typing import Any


def get(db: Connection, name: str) -> Any:
    return db.execute("SELECT max(value) FROM facts WHERE name = ?", (name,)).fetchone()[0]


def take(db: Connection, name: str) -> Any:
    """Return the fact's value, and delete the fact."""
    value = get(db, name)
    db.execute("DELETE FROM facts WHERE name = ?", (name,))
    return value


def put(db: Connection, name: str, value: float | str) -> None:
    db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value))
