"""What a transaction does around its handler. Each test says what the handler responds."""

from dataclasses import replace

import pytest

from bot.delivery.guard import Slip, Tap
from bot.dispatch import effects, transaction
from bot.dispatch.request import Request
from bot.handlers.response import Response
from bot.handlers.routes import Route
from bot.screens import buttons, codec
from bot.screens.prompts import plain_message
from rules.table import actions
from storage import blocked, chats, messages, players, questions, upgrades
from storage.messages import Role
from storage.questions import Subject
from tests.bot.rooms import ANNA, BOARD, BORIS, GROUP, SUPERGROUP, deliver, open_lobby, room_of

PAGE = plain_message("A page")
JOIN = codec.encode(buttons.Act(1, 0, actions.Join()))
ON_A_LOBBY = Tap(ANNA.user_id, JOIN, (JOIN,))


def responding(response=None, **flags):
    return Route(lambda *_: response or Response(), **flags)


def run(db, route, caller=ANNA, **request):
    return transaction.run(room_of(db, caller), Request("a request", caller, route, **request))


def tapping(message_id, *, button_is_there=True):
    return replace(ANNA, tapped=message_id, button_is_there=button_is_there)


def is_behind(db):
    return bool(messages.chats_behind(db))


@pytest.mark.parametrize(
    ("route", "is_guarded"),
    [
        (responding(Response("Only a toast")), False),
        (responding(Response(edit=PAGE)), True),
        (responding(Response(send=[PAGE])), True),
        (Route(lambda room, _: room.open_lobby() or Response()), True),
    ],
)
def test_a_tap_is_guarded_against_a_repeat_if_the_chat_will_show_its_result(db, route, is_guarded):
    due = run(db, route, tap=ON_A_LOBBY, query_id="1")
    assert (effects.GuardAgainstRepeat(GROUP, ON_A_LOBBY) in due) == is_guarded


def test_a_command_gets_its_screens_in_place_of_the_words_and_no_guard(db):
    (reply,) = run(db, responding(Response("Words", send=[PAGE])))
    assert reply.reply.screen == PAGE


def test_a_tap_whose_handler_says_nothing_is_answered_and_edits_nothing(db):
    due = run(db, responding(), tapping(7), query_id="1")
    assert due == [effects.AnswerTap("1", "Done", alert=False, url=None)]


@pytest.mark.parametrize(
    ("caller", "is_redrawn"),
    [(ANNA, False), (replace(ANNA, name="Anya"), True), (replace(BORIS, name="Borya"), False)],
)
def test_a_lobby_is_redrawn_for_the_new_name_of_somebody_seated(db, caller, is_redrawn):
    open_lobby(db)
    players.person(db, BORIS.user_id, BORIS.name)
    run(db, responding(), caller)
    assert is_behind(db) == is_redrawn


@pytest.mark.parametrize("is_repeatable", [False, True])
def test_an_update_that_comes_again_is_answered_again_only_if_that_is_harmless(db, is_repeatable):
    route = responding(Response(send=[PAGE]), is_repeatable=is_repeatable)
    assert [bool(run(db, route, receipt="1")) for _ in range(2)] == [True, is_repeatable]


@pytest.mark.parametrize(
    ("chat_id", "route", "is_remembered"),
    [
        (GROUP, responding(), True),
        (GROUP, responding(is_event=True), False),
        (GROUP, responding(open_to_all=True), False),
        (ANNA.user_id, responding(), False),
    ],
)
def test_only_a_group_that_uses_the_bot_is_remembered(db, chat_id, route, is_remembered):
    run(db, route, replace(ANNA, chat_id=chat_id))
    assert bool(chats.find(db, chat_id)) == is_remembered


@pytest.mark.parametrize(
    ("route", "slip", "stays"),
    [
        (responding(), None, False),
        (responding(is_event=True), None, True),
        (responding(), Slip.SAME_BUTTON, True),
    ],
)
def test_the_question_for_a_guests_new_name_outlasts_an_event_and_a_double_tap(
    db, route, slip, stays
):
    room = open_lobby(db)
    room.ask(Subject.RENAME)
    run(db, route, slip=slip)
    assert bool(questions.asked_by(db, room.chat, ANNA.user_id)) == stays


@pytest.mark.parametrize(
    ("tap", "button_is_there", "is_stray"),
    [(ON_A_LOBBY, True, True), (ON_A_LOBBY, False, False), (None, True, False)],
    ids=["a tap", "forged data", "the solver's answer to a tap"],
)
def test_only_a_tap_on_its_own_button_reveals_a_stray_copy(db, tap, button_is_there, is_stray):
    open_lobby(db)
    run(db, responding(), tapping(7, button_is_there=button_is_there), tap=tap)
    assert is_behind(db) == is_stray


def test_a_lobby_left_in_the_old_group_is_deleted_though_the_supergroups_has_the_same_id(db):
    room = open_lobby(db)
    upgrades.upgrade(db, GROUP, SUPERGROUP)
    deliver(room)
    assert effects.Delete(GROUP, BOARD) in run(db, responding(), tapping(BOARD), tap=ON_A_LOBBY)


@pytest.mark.parametrize(
    ("tapped", "button_is_there", "is_redrawn"),
    [(BOARD, True, True), (BOARD, False, False), (7, True, False)],
)
def test_an_old_button_redraws_only_a_live_board_that_shows_it(
    db, tapped, button_is_there, is_redrawn
):
    messages.add(db, open_lobby(db).chat, Role.INVITATION, message_id=7)
    db.execute("UPDATE messages SET shown = wanted")
    caller = tapping(tapped, button_is_there=button_is_there)
    run(db, responding(Response(old_button=True)), caller)
    assert is_behind(db) == is_redrawn


def test_an_old_button_on_a_card_redraws_it_though_telegram_gives_no_buttons(db):
    on_a_card = replace(tapping(BOARD, button_is_there=False), chat_id="card-1")
    open_lobby(db, on_a_card)
    assert run(db, responding(Response(old_button=True)), on_a_card) == [effects.Redraw("card-1")]


def test_an_old_button_on_a_card_that_has_no_saved_message_redraws_nothing(db):
    on_a_card = replace(tapping(1), chat_id="card-1")
    assert run(db, responding(Response(old_button=True)), on_a_card) == []


def test_a_message_is_not_dismissed_by_a_button_that_it_lacks(db):
    run(db, responding(Response(dismiss=True)), tapping(7, button_is_there=False))
    assert not is_behind(db)


def test_a_message_in_a_blocked_chat_is_deleted_at_once(db):
    blocked.add(db, open_lobby(db).chat.telegram_id)
    route = responding(Response(delete=[(GROUP, 7)]), is_event=True)
    assert run(db, route) == [effects.Delete(GROUP, 7)]
