from dataclasses import replace

import pytest

from bot.delivery import roles
from bot.delivery.api import Operation
from bot.handlers import daily
from rules.table import actions
from storage import blocked, games, messages, players, upgrades
from storage.messages import Role
from tests.bot.rooms import ANNA, BORIS, GROUP, NOW, SUPERGROUP, open_lobby, room_of, start_game


def draw(db, chat_id=GROUP):
    return roles.draw_what_is_behind(db, chat_id, roles.Moment(NOW, "bot", has_spare_calls=True))


def test_nothing_is_drawn_for_a_chat_that_has_shut_the_bot_out(db):
    room = open_lobby(db)
    room.refresh()
    games.silence(db, room.chat)
    assert draw(db) == []


def test_nothing_is_drawn_for_a_blocked_chat(db):
    open_lobby(db).refresh()
    blocked.add(db, GROUP)
    assert draw(db) == []


def test_after_an_upgrade_the_lobby_is_drawn_for_the_supergroup_alone(db):
    open_lobby(db)
    upgrades.upgrade(db, GROUP, SUPERGROUP)
    assert draw(db) == []
    assert [each.operations for each in draw(db, SUPERGROUP)] == [(Operation.SEND,)]


@pytest.mark.parametrize("is_an_order", [False, True])
def test_a_board_that_is_not_in_the_chat_is_sent_without_its_interlude(db, is_an_order):
    caller = replace(ANNA, chat_id=ANNA.user_id)
    if is_an_order:
        daily.daily(room_of(db, caller), "")
    else:
        start_game(db, caller, computers=1).refresh()
    db.execute("UPDATE messages SET message_id = NULL, interlude_at = wanted")
    (board,) = draw(db, caller.chat_id)
    assert (board.operations, board.is_interlude) == ((Operation.SEND,), False)


@pytest.mark.parametrize(
    ("meanwhile", "operation"),
    [
        ([], Operation.SEND),
        ([(BORIS, actions.Join())], Operation.DROP),
        ([(ANNA, actions.AddComputer()), (ANNA, actions.Start())], Operation.DROP),
    ],
    ids=["nothing", "the invited player sits down", "the game starts"],
)
def test_an_invitation_is_dropped_if_it_is_no_longer_needed(db, meanwhile, operation):
    room = open_lobby(db)
    players.note_regular(db, room.chat, players.person(db, BORIS.user_id, BORIS.name), NOW)
    key = messages.add(db, room.chat, Role.INVITATION, game_id=room.game.id)
    for caller, action in meanwhile:
        room_of(db, caller).act(action)
    assert [each.operations for each in draw(db) if each.message.key == key] == [(operation,)]
