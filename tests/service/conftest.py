import pytest

from bot.solver import Solver
from rules.strategy.players import choose
from tests.bot.cli.conftest import program, telegram
from tests.scenes.conftest import anna, boris, group, stage, vera

__all__ = ["anna", "boris", "group", "program", "stage", "telegram", "vera"]


@pytest.fixture
def solver_at_hand(monkeypatch):
    """Computers think in this process, which spares each start of the bot a second one."""

    async def think(_, level, game):
        return choose(level, game)

    monkeypatch.setattr(Solver, "choose", think)
