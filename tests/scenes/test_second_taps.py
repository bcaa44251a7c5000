"""Nothing that is hard to undo takes the place of the button that led to it.

A chat holds a message by its lower edge, so a place is a row, counted from the last, and a stretch
of that row's width. The tests tap through real lobbies and menus, and look at every change.
"""

import random
from fractions import Fraction

import pytest

from tests.scenes.test_guests import seat_guest
from tests.stage import signed

COMPUTERS = ("Trainee", "Cook", "Chef")


def is_hard_to_undo(label):
    """A computer that is taken away is soon put back."""
    if label.startswith("❌"):
        return not any(name in label for name in COMPUTERS)
    return label.startswith(("▶️", "🚪", "📣", "✋", "Keep", "🍕", "Yes"))


def places(message):
    for height, row in enumerate(reversed(message.rows)):
        for index, button in enumerate(row):
            yield button, height, Fraction(index, len(row)), Fraction(index + 1, len(row))


async def tap_and_look(person, message, button):
    """Returns the labels that have come under the finger, and are hard to undo."""
    _, height, left, right = next(each for each in places(message) if each[0] == button)
    await person.presses(button, message)
    # A call for players comes under the lobby, which stays.
    shown = message if signed(message, "▶️") and not message.deleted else person.place.board
    return [
        other.text
        for other, its_height, its_left, its_right in places(shown)
        if its_height == height and its_left < right and left < its_right
        if is_hard_to_undo(other.text) and other.data != button.data
    ]


async def lobby_in(kind, anna, others=()):
    """A lobby of Anna's. Outside a card she has a guest, and in a group somebody can be called."""
    if kind == "card":
        await anna.posts_a_card()
        await anna.taps("🙋")
        return anna
    anna = anna.in_private if kind == "private" else anna
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    for other in others if kind == "group" else ():
        await other.plays("🙋 ⚙️ 🚪")
        await anna.taps("⬅️")
    return anna


@pytest.mark.parametrize("kind", ["group", "private", "card"])
async def test_no_change_of_a_lobby_puts_it_under_the_finger(group, anna, kind):
    others = [group.person(name) for name in ("Boris", "Vera", "Gleb", "Dasha")]
    anna, chance = await lobby_in(kind, anna, others), random.Random(1)
    for other in others[1:] if kind != "private" else ():
        await other.taps("🙋")
    lobby, tapped = anna.place.board, []
    for _ in range(80):
        # These end the walk, send a message of their own, or change the words that it reads.
        buttons = [
            each
            for each in lobby.buttons
            if each.data and not each.text.startswith(("▶️", "🚪", "🧒", "❓"))
            if not each.data.startswith("speak") or each.text == "English"
        ]
        button = min(buttons, key=lambda each: (tapped.count(each.text[0]), chance.random()))
        tapped.append(button.text[0])
        assert await tap_and_look(anna, lobby, button) == [], button.text
    assert set("🤖⚙👥❌⭐🌐⬅E") | set("📣" * (kind == "group")) <= set(tapped)
    assert await tap_and_look(anna, lobby, signed(lobby, "▶️")) == []


@pytest.mark.parametrize("kind", ["group", "private", "card"])
async def test_filling_the_last_seat_does_not_put_it_under_the_finger(anna, kind):
    anna = await lobby_in(kind, anna)
    lobby = anna.place.board
    while computer := signed(lobby, "🤖"):
        assert await tap_and_look(anna, lobby, computer) == []
    assert lobby.text.count("🤖") >= 6


@pytest.mark.parametrize("kind", ["group", "private", "card"])
async def test_a_rematch_does_not_put_it_under_the_finger(anna, boris, kind):
    anna = await lobby_in(kind, anna)
    if kind == "card":
        await boris.taps("🙋")
    await anna.place.configure(anna, tokens=5)
    await anna.taps("▶️")
    await anna.place.play_on()
    ending = anna.place.board
    assert await tap_and_look(anna, ending, signed(ending, "🔁")) == []
    assert signed(anna.place.board, "▶️")


@pytest.mark.parametrize(
    ("command", "path"), [("/settings", "🌐 English"), ("/guests", "❌"), ("/start", "🌐 English")]
)
async def test_no_menu_puts_it_under_the_finger(group, anna, command, path):
    await lobby_in("group", anna)
    await group.configure(anna, tokens=5)
    await anna.taps("▶️")
    await group.play_on()
    await anna.says(command)
    for label in path.split():
        assert await tap_and_look(anna, group.board, signed(group.board, label)) == []
