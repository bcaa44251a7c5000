import hashlib
import hmac
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Dice, Face, seeded_roll


@pytest.mark.parametrize("text", ["MCP*", "*pcm", "m, c, p, *", "🍄🧀🌶️🧂", "🍄 🧀 🌶 🧂"])
def test_dice_are_read_as_letters_or_emoji_in_any_order(text):
    assert str(Dice.parse(text)) == "MCP*"


def test_an_unknown_sign_is_named():
    with pytest.raises(ValueError, match="'X' is not a die"):
        Dice.parse("MXC")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text() | st.text("MCSTP*mc ,🍄🌶️"))
def test_any_text_is_read_or_refused_with_a_reason(text):
    try:
        dice = Dice.parse(text)
    except ValueError as error:
        reason = str(error)
    else:
        assert Dice.parse(str(dice)) == Dice.parse(dice.emoji) == dice
        return
    assert "is not a die" in reason


def test_a_seeded_roll_is_what_the_documented_recipe_gives():
    """Every stored game depends on this, so the recipe is spelt out a second time."""
    dropped = 0
    for number in range(200):
        digest = hmac.new(b"seed", b"%d:0" % number, hashlib.sha256).digest()
        fair = [byte for byte in digest if byte < 252]
        dropped += fair[:8] != list(digest[:8])
        assert seeded_roll(b"seed", number, 8) == Dice.of(Face(byte % 6) for byte in fair[:8])
    assert dropped


def test_the_faces_come_up_evenly():
    faces = Counter(face for number in range(3000) for face in seeded_roll(b"fair", number, 8))
    chi_square = sum((count - 4000) ** 2 / 4000 for count in faces.values())
    assert len(faces) == 6
    assert chi_square < 20.5  # exceeded by fair dice once in a thousand seeds
