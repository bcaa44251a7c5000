from unittest.mock import Mock

import pytest

from bot.delivery import pending
from bot.delivery.api import Operation, Result, Verdict
from bot.delivery.pending import Pending
from storage import chats, messages, upgrades
from storage.messages import Role
from tests.bot.rooms import GROUP, SUPERGROUP


@pytest.fixture
def chat(db):
    return chats.add(db, GROUP, "en")


def old_message(db, chat, message_id):
    messages.add(db, chat, Role.OLD, message_id=message_id)
    (message,) = messages.behind(db, chat)
    return Pending(message, (), is_last=True)


def test_a_message_sent_just_before_an_upgrade_is_not_taken_for_the_supergroups(db, chat):
    item, result = old_message(db, chat, None), Result(Verdict.DONE, Mock(message_id=7))
    upgrades.upgrade(db, GROUP, SUPERGROUP)
    pending.note(db, GROUP, item, Operation.SEND, result, now=0)
    assert messages.key_of(db, chat, 7) is None


def test_being_shut_out_of_the_old_group_does_not_silence_the_supergroup(db, chat):
    upgrades.upgrade(db, GROUP, SUPERGROUP)
    pending.silence(db, GROUP)
    assert not chats.find(db, SUPERGROUP).silenced


@pytest.mark.parametrize(
    ("operation", "verdict", "is_kept"),
    [
        (Operation.DELETE, Verdict.REJECTED, True),
        (Operation.STRIP, Verdict.NOT_NOW, True),
        (Operation.STRIP, Verdict.REJECTED, False),
    ],
)
def test_an_old_message_is_given_up_only_when_its_buttons_can_never_be_taken_off(
    db, chat, operation, verdict, is_kept
):
    pending.note(db, GROUP, old_message(db, chat, 7), operation, Result(verdict), now=0)
    assert bool(messages.behind(db, chat)) == is_kept
