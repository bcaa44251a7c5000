import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.handlers.routes import TAPS
from bot.screens import buttons, codec
from rules import Face, Pizza
from rules.table import actions
from rules.table.seats import Level
from rules.table.state import Page
from tests.rules.test_turn import move

# Buttons stay in chats through upgrades, so these strings must keep their meanings.
WRITTEN = {
    "t:7:3:bake:MM**": buttons.Act(7, 3, actions.Bake(Pizza(Face.MUSHROOM, 2))),
    "t:7:3:go:CCC*+**": buttons.Act(7, 3, actions.Play(move("CCC*", "**"))),
    "t:7:3:go:MMMM+CCCC+": buttons.Act(7, 3, actions.Play(move("MMMM CCCC"))),
    "t:7:3:go:CC": buttons.Act(7, 3, actions.Play(move(keep="CC"))),
    "t:7:3:die:5:1": buttons.Act(7, 3, actions.Toggle(Face.SALT, 1)),
    "t:7:3:pick:1": buttons.Act(7, 3, actions.Picker(open=True)),
    "t:7:3:roll": buttons.Act(7, 3, actions.Roll()),
    "t:7:3:stop": buttons.Act(7, 3, actions.Stop()),
    "t:7:0:join": buttons.Act(7, 0, actions.Join()),
    "t:7:0:start:0": buttons.Act(7, 0, actions.Start()),
    "t:7:0:show:seats:0": buttons.Act(7, 0, actions.Show(Page.SEATS)),
    "t:7:0:level:2:1:master": buttons.Act(7, 0, actions.SetLevel(2, 1, Level.MASTER)),
    "set:7:tokens:-5": buttons.Adjust(7, buttons.Knob.TOKENS, -5),
    "again:7": buttons.Rematch(7),
    "luck:7:-1": buttons.AskLuck(7, -1),
    "try:0:2:stop:1": buttons.Practise(0, 2, actions.Stop(), edition=1),
    "new": buttons.NewGame(),
}


@pytest.mark.parametrize("data", WRITTEN)
def test_a_button_keeps_its_meaning(data):
    assert codec.decode(data) == WRITTEN[data]
    assert codec.encode(WRITTEN[data]) == data


@pytest.mark.parametrize(
    "data",
    [
        "",
        "t",
        "t:1:1",
        "new:1",
        "t:1:1:wait",
        "t:1:1:die:6:0",
        "t:1:1:bake:****",
        "again:٣",
        "t:7:3:keep:CC*",
        "t:7:3:undo",
        "t:7:0:start",
        "on:7",
        "close",
    ],
)
def test_other_data_means_nothing(data):
    assert codec.decode(data) is None


def test_a_number_too_large_for_the_database_means_nothing():
    assert codec.decode(f"again:{2**63}") is None


def test_every_request_has_a_handler():
    assert set(TAPS) == set(codec.KINDS.values())


def check(data):
    request = codec.decode(data)
    assert request is None or codec.decode(codec.encode(request)) == request
    return request


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(max_size=64))
def test_any_text_is_read_or_refused(data):
    check(data)


def test_shuffled_pieces_of_real_buttons_are_read_or_refused():
    rng, words = random.Random(1), [word for data in WRITTEN for word in data.split(":")]
    read = 0
    for _ in range(20_000):
        pieces = rng.choice(list(WRITTEN)).split(":")
        pieces[rng.randrange(len(pieces))] = rng.choice(words)
        read += check(":".join(pieces)) is not None
    assert 1000 < read < 19_000
