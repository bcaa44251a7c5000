"""The whole of what the suite samples: every position and roll, up to which topping is which."""

from dataclasses import replace

import pytest

from bot.screens.texts import LANGUAGES
from rules import HARD, STANDARD
from rules.table.state import Idle
from tests.bot.screens.boards import allowed_by_the_rules, every_roll, reached_by_buttons
from tests.bot.screens.test_board import check_layout, pictures


@pytest.mark.parametrize("max_salt", [STANDARD, HARD])
def test_from_every_roll_the_buttons_fit_and_reach_just_what_the_rules_allow(max_salt):
    for turn in every_roll(max_salt):
        assert reached_by_buttons(turn) == allowed_by_the_rules(turn), turn
        for table in pictures(turn):
            for language in LANGUAGES:
                check_layout(replace(table, idle=Idle.SKIP), language)
    print(f"\n{len(every_roll(max_salt))} rolls walked with up to {max_salt} salts")
