from dataclasses import replace

import pytest

from bot.timers.due import PATIENCE, REMINDER_AT, timer_after
from rules.table import actions
from rules.table.seats import Actor
from rules.table.state import Idle
from storage.timers import Timer
from tests.bot.rooms import ANNA, BORIS, THINK, deliver, open_lobby, start_game

FIRST_SPELL = {None: PATIENCE[Idle.NOTHING], 60: 60 * REMINDER_AT}


def test_each_computer_in_a_row_has_its_own_pause(db):
    room = start_game(db, computers=2)
    room.act(actions.Stop())
    room = deliver(room)
    room.act(actions.Stop(), actor=Actor(1))
    assert (room.game.table.mover, room.game.timer) == (2, Timer(THINK))


def test_a_time_limit_does_not_run_in_a_lobby(db):
    assert open_lobby(db, time_limit=60).game.timer is None


def test_a_time_limit_stops_once_the_skip_is_left_to_the_players(db):
    game = start_game(db, ANNA, BORIS, time_limit=60).game
    assert timer_after(game, replace(game.table, idle=Idle.SKIP), actions.TimeUp(), THINK) is None


@pytest.mark.parametrize("limit", FIRST_SPELL)
def test_a_new_roll_gets_a_new_timer(db, limit):
    room = start_game(db, ANNA, BORIS, time_limit=limit)
    room.act(actions.Stop())
    assert room.game.timer == Timer(FIRST_SPELL[limit])


@pytest.mark.parametrize("limit", FIRST_SPELL)
def test_a_game_that_was_waiting_for_a_player_gets_a_timer_on_the_same_roll(db, limit):
    game = replace(start_game(db, ANNA, BORIS, time_limit=limit).game, timer=None)
    assert timer_after(game, game.table, actions.Join(), THINK) == Timer(FIRST_SPELL[limit])


def test_with_no_limit_opening_the_picker_is_a_sign_of_life(db):
    room = start_game(db, ANNA, BORIS)
    room.act(actions.Picker(open=True))
    assert room.game.timer == Timer(FIRST_SPELL[None])
