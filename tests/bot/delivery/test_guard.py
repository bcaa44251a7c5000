import pytest

from bot.delivery.guard import Guard, Slip, Tap
from bot.screens.prompts import plain_message
from tests.stage.clock import TestClock

CHAT, ANNA = -1, 1


@pytest.fixture
def guard():
    return Guard(TestClock(), is_on=True)


def tap(data, stepper=None):
    return Tap(ANNA, data, buttons=(data,), stepper=stepper)


def test_when_the_buttons_have_changed_only_the_same_stepper_goes_on(guard):
    guard.note(CHAT, tap("+1", stepper="tokens"))
    with guard.showing(CHAT, plain_message("Other buttons")):
        assert guard.slip(CHAT, tap("+5", stepper="tokens")) is None
        assert guard.slip(CHAT, tap("⏱", stepper="time")) is Slip.NEW_BUTTONS


def test_a_chat_with_nothing_left_to_show_is_not_guarded(guard):
    guard.note(CHAT, tap("join"))
    assert guard.slip(CHAT, tap("join")) is Slip.SAME_BUTTON
    guard.mark_shown(CHAT)
    assert guard.slip(CHAT, tap("join")) is None
