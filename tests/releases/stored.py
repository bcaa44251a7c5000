import sqlite3
from contextlib import closing


def restore(stage, folder, places, people):
    """The stored chats and people take the ids of the stand-in's, before the bot sees the file."""
    with closing(sqlite3.connect(stage.database)) as db:
        db.executescript((folder / "database.sql").read_text(encoding="utf-8"))
        with db:
            db.execute("UPDATE players SET user_id = -user_id")
            for human in people:
                ids = (human.person.id, human.person.name)
                db.execute("UPDATE players SET user_id = ? WHERE name = ?", ids)
            db.execute("UPDATE chats SET telegram_id = id WHERE typeof(telegram_id) != 'text'")
            for key, place in enumerate(places, 1):
                db.execute("UPDATE chats SET telegram_id = ? WHERE id = ?", (place.chat.id, key))
            db.execute("UPDATE messages SET message_id = message_id + 1000")
            db.execute("DELETE FROM receipts")  # this stand-in numbers its updates from the start
