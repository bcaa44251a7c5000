"""The game may change between a timer's end and its handler's transaction."""

import math
from dataclasses import replace

import pytest

from bot.timers.actions import attend_to_idler, stall_computer
from rules.table import actions
from rules.table.seats import Actor
from storage import messages
from tests.bot.rooms import deliver, room_of, start_game


@pytest.fixture
def room(db):
    """A computer is to move."""
    room = start_game(db, computers=1, time_limit=60)
    room.act(actions.Stop())
    return deliver(room)


def test_a_computer_is_not_taken_for_an_idle_person(db, room):
    attend_to_idler(room_of(db), heard_at=math.inf)
    assert room_of(db).game == room.game


def test_a_board_says_only_once_that_the_solver_has_failed(db, room):
    stall_computer(room, room.game)
    assert messages.behind(db, room.chat)
    stall_computer(deliver(room), room.game)
    assert not messages.behind(db, room.chat)


@pytest.mark.parametrize("meanwhile", [actions.Stop(), actions.CallOff()])
def test_a_failure_of_the_solver_is_not_shown_once_the_computers_turn_is_over(db, room, meanwhile):
    seen = room.game
    room.act(meanwhile, actor=Actor(1))
    stall_computer(deliver(room), seen)
    assert not messages.behind(db, room.chat)


def test_a_failure_of_the_solver_in_an_earlier_game_is_not_shown(db, room):
    stall_computer(room, replace(room.game, id=room.game.id - 1))
    assert not messages.behind(db, room.chat)
