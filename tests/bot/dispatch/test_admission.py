from dataclasses import replace

import pytest

from bot.dispatch import admission, effects
from bot.dispatch.request import Request
from bot.handlers import routes
from bot.handlers.caller import Caller
from storage import blocked, timers
from tests.bot.rooms import ANNA, GROUP, room_of, start_game

HELP = Request("/help", ANNA, routes.COMMANDS["help"], receipt="1")
IN_PRIVATE = replace(ANNA, chat_id=ANNA.user_id)


def admit(db, request, allowed=(GROUP, ANNA.user_id)):
    return list(admission.admit(room_of(db, request.caller, allowed), request))


@pytest.mark.parametrize(
    ("route", "caller", "is_heard"),
    [
        (routes.COMMANDS["help"], IN_PRIVATE, False),
        (routes.COMMANDS["forgetme"], ANNA, False),
        (routes.COMMANDS["forgetme"], IN_PRIVATE, True),
        (routes.NEW_RIGHTS, ANNA, True),
    ],
)
def test_a_blocked_person_is_heard_only_in_events_and_in_a_private_erasure(
    db, route, caller, is_heard
):
    blocked.add(db, ANNA.user_id)
    assert admission.ignores(room_of(db, caller), Request("", caller, route)) != is_heard


@pytest.mark.parametrize(
    "asked",
    [
        Request("/start", ANNA, routes.ADDED),
        replace(HELP, caller=Caller(GROUP)),
        replace(HELP, caller=IN_PRIVATE),
    ],
    ids=["adding the bot", "an anonymous admin", "in private"],
)
def test_nothing_is_saved_unless_a_person_uses_the_bot_in_a_group(db, asked):
    before = db.total_changes
    admit(db, asked)
    assert db.total_changes == before


def test_only_a_new_admission_releases_the_timer_of_a_private_game(db):
    timers.hold(db, start_game(db, IN_PRIVATE, computers=1, time_limit=60).chat)
    assert [admit(db, HELP), admit(db, HELP)] == [[effects.Redraw(ANNA.user_id)], []]
