import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.demo.standin.api.formatting import parse_text
from bot.screens import names
from bot.screens.board import board
from storage.players import Player
from tests.bot.screens.boards import table_at, view_of
from tests.rules.test_turn import position

WJ = "\N{WORD JOINER}"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Аня", "Аня"),
        ("<b>Eve</b> & co", "<b>Eve</b> & co"),
        ("  Anna \n Maria\t", "Anna Maria"),
        ("\u202eevil", "evil"),
        ("שרה", "\u2068שרה\u2069"),
        ("\u3164\u200b\u2800 \u200d\ufe0f", ""),
        ("x" * 64, "x" * 31 + "…"),
        ("Z" + "\u0336" * 60, "Z" + "\u0336" * 3),
        ("👨‍👩‍👧", "👨‍👩‍👧"),
        ("🎲 Max 🏁", "Max"),
        ("@someone /endgame spam.com", f"@{WJ}someone /{WJ}endgame spam.{WJ}com"),
    ],
)
def test_a_name_is_made_fit_to_show(name, shown):
    assert names.tidy(name) == shown


def test_names_that_look_alike_are_numbered():
    assert names.told_apart(["Anna", "anna", "Anna (2)", "An\u200dna"]) == [
        "Anna",
        "anna (2)",
        "Anna (2) (2)",
        "An\u200dna (3)",
    ]


def test_namesakes_are_numbered_in_linear_time(monkeypatch):
    compared = []
    monkeypatch.setattr(names, "_appearance", lambda name: compared.append(name) or name.casefold())
    assert names.told_apart(["Anna (3)", *["Anna", "ANNA"] * 1000])[-1] == "ANNA (2001)"
    assert len(compared) < 10 * 2000


def test_a_name_on_a_button_brings_no_sign_with_it():
    assert names.for_label("🍕 Max ▶️🤖") == "Max"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(max_size=64) | st.text('<>&"/ab=@🎲🏁\n\u202e{}', max_size=64))
def test_any_name_leaves_the_board_as_it_is(name):
    def parsed(name):
        roster = (Player(1, 101, name), Player(2, 102, name))
        body = board(view_of(table_at(position("MMMMCSTP")), roster=roster)).body
        text, entities = parse_text(str(body), "HTML", {})
        starts = [line[:1] == "🎲" for line in text.split("\n")]
        return starts, "🏁" in text, [entity.type for entity in entities]

    assert parsed(name) == parsed("Anna")
