"""A damaged game stops neither an upgrade nor the next game in its chat."""

from pathlib import Path

import pytest

from tests.releases.stored import restore
from tests.service.faults import tamper
from tests.stage import Stage

DAMAGE = {
    "cut short": "substr(state, 1, 40)",
    "not text": "x'fffe00'",
    "a word for a seat": """json_set(state, '$.seats', json('["word", {"level": "steady"}]'))""",
}


@pytest.mark.parametrize("state", DAMAGE.values(), ids=DAMAGE)
@pytest.mark.parametrize("release", "123")
async def test_a_file_with_a_damaged_game_is_migrated(tmp_path, release, state):
    stage = Stage(tmp_path)
    family = stage.group("Family")
    anna, boris = map(family.person, ["Anna", "Борис"])
    restore(stage, Path(__file__).with_name(release), [family], [anna, boris])
    finished = stage.query("SELECT id FROM games WHERE status = 'finished'")
    (damaged,) = stage.query("SELECT min(id) FROM games WHERE status = 'live'")
    tamper(stage, f"UPDATE games SET state = {state} WHERE id = ?", *damaged)
    tamper(stage, "DELETE FROM seats WHERE game_id = ? AND seat = 1", *damaged)
    async with stage:
        assert "Playing: Anna" in await anna.says("/newgame")
        assert stage.query("SELECT id FROM games WHERE status = 'unreadable'") == [damaged]
        assert len(stage.records()) == len(finished)
