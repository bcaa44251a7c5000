"""An update that Telegram delivers a second time changes nothing."""

from contextlib import contextmanager

from tests.simulation.world import Broken

_PROGRESS = (
    "SELECT id, status, state FROM games",
    "SELECT player_id, day, state FROM orders",
    "SELECT id, wanted FROM messages WHERE role IN ('table', 'order', 'scoreboard')",
)


@contextmanager
def nothing_changes(world):
    def progress():
        return {row for query in _PROGRESS for row in world.saved.rows(query)}

    before = progress()
    yield
    if changed := progress() - before:
        raise Broken(f"repeats: an update acted twice, and left {changed}")
