from contextlib import closing

import pytest

from storage.files import open_to_write


@pytest.fixture
def db(tmp_path):
    with closing(open_to_write(tmp_path / "games.db")) as db:
        db.execute("BEGIN")
        yield db
