"""Small databases that are told apart by their players' names."""

from contextlib import closing

from storage.files import MIGRATIONS, open_to_read, open_to_write


def database_of(path, *names, version=None):
    """Create the database or migrate it, to the newest version by default, and add the players."""
    path.parent.mkdir(exist_ok=True)
    with closing(open_to_write(path, MIGRATIONS[:version])) as db:
        db.executemany("INSERT INTO players (name) VALUES (?)", [[name] for name in names])
    return path


def names_in(path):
    with closing(open_to_read(path)) as db:
        return [name for (name,) in db.execute("SELECT name FROM players")]


def on_disk(database):
    """Every byte of the database and of the files beside it."""
    return b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))
