"""One chat's sender, given its work at moments that people cannot aim for."""

from unittest.mock import Mock, patch

import pytest

from bot.delivery import api
from bot.delivery.pace import TICKING_PAUSE, Urgency
from bot.delivery.replies import Reply
from bot.delivery.sender import SEND_PATIENCE, Sender
from bot.demo.standin import ApiError
from bot.dispatch.upgrades import MissedUpgrades
from bot.screens.prompts import plain_message
from storage import cards
from storage.database import Database
from tests.service.faults import tamper, writes
from tests.stage import Stage


@pytest.fixture
async def stage(tmp_path):
    with patch("bot.app.MissedUpgrades", wraps=MissedUpgrades) as given_the_delivery:
        async with Stage(tmp_path, pace=20) as stage:
            (stage.delivery,) = given_the_delivery.call_args.args
            yield stage


@pytest.fixture
async def lobby(stage, group, anna):
    await anna.says("/newgame")
    await stage.wait(4)
    return group.board


def reply(group, text, **how):
    group.stage.delivery.reply(group.chat.id, Reply(text, plain_message(text), **how))


def change(group, urgency=Urgency.NOW):
    tamper(group.stage, "UPDATE messages SET wanted = wanted + 1 WHERE role = 'table'")
    group.stage.delivery.wake(group.chat.id, urgency)


def add_an_old_message(stage):
    """It is no longer in the chat, so its deletion fails."""
    old = "SELECT id, 'old', 99 FROM chats"
    tamper(stage, f"INSERT INTO messages (chat_key, role, message_id) {old}")


def rejecting(method, reason, times):
    errors = [ApiError.bad_request(reason) for _ in range(times)]

    async def hook(call, _):
        if call.method == method and errors:
            raise errors.pop()

    return hook


def texts(group):
    return [each.text for each in group.said]


@pytest.fixture
def after_the_next(monkeypatch):
    """Has a coroutine function run once, as soon as the next call of `owner.name` has ended."""

    def arrange(owner, name, sequel):
        real = getattr(owner, name)

        async def followed(*args):
            monkeypatch.setattr(owner, name, real)
            result = await real(*args)
            await sequel()
            return result

        monkeypatch.setattr(owner, name, followed)

    return arrange


async def test_a_reply_that_comes_just_as_the_sender_ends_is_sent(stage, group, after_the_next):
    async def ask_again():
        reply(group, "Second")

    after_the_next(Sender, "run", ask_again)
    reply(group, "First")
    await stage.settle()
    assert texts(group) == ["First", "Second"]


async def test_a_stop_sends_all_that_the_budget_allows_and_waits_for_no_more(stage, group, lobby):
    change(group)
    for text in "123456":
        reply(group, text)
    stage.delivery.wind_down()
    await stage.wait(10)
    assert (stage.edits_tried(lobby), texts(group)[1:]) == (1, list("123"))


async def test_a_send_holds_up_the_next_even_if_its_reply_is_dropped_meanwhile(
    stage, group, after_the_next
):
    after_the_next(api, "send", lambda: stage.clock.sleep(10))
    reply(group, "First", asker=1)
    await stage.settle()
    stage.delivery.drop_replies(1, (), ())
    await stage.wait(SEND_PATIENCE + 1)
    reply(group, "Second")
    await stage.wait(1)
    assert texts(group) == ["First"]
    await stage.wait(10)
    assert texts(group) == ["First", "Second"]


@pytest.mark.parametrize("other_call", ["a reply", "a deletion"])
async def test_another_call_does_not_end_the_pause_after_a_tick(stage, group, lobby, other_call):
    if other_call == "a reply":
        reply(group, "Hello")
    else:
        add_an_old_message(stage)
    change(group, Urgency.WHEN_SPARE)
    await stage.wait(TICKING_PAUSE - 0.1)
    assert stage.edits_tried(lobby) == 0
    await stage.wait(0.2)
    assert stage.edits_tried(lobby) == 1


async def test_a_tick_does_not_hold_back_a_move_made_while_the_board_was_being_drawn(
    stage, group, lobby, after_the_next
):
    async def move():
        change(group)

    async def tick():
        change(group, Urgency.WHEN_SPARE)

    after_the_next(Sender, "_look", move)
    after_the_next(api, "edit", tick)
    change(group)
    await stage.settle()
    assert stage.edits_tried(lobby) == 2


async def test_the_board_goes_before_a_reply_that_has_not_waited_long(stage, group, lobby):
    reply(group, "Hello")
    change(group)
    await stage.settle()
    assert [call.method for call in writes(stage)[-2:]] == ["editMessageText", "sendMessage"]


async def test_a_copy_whose_message_was_forgotten_during_its_send_is_deleted(
    stage, group, anna, after_the_next
):
    """The database is read before the send ends, and that read comes back after it."""
    after_the_next(api, "send", lambda: stage.clock.sleep(10))
    await anna.says("/newgame")
    await stage.wait(SEND_PATIENCE + 1)
    after_the_next(Database, "read", lambda: stage.clock.sleep(10))
    tamper(stage, "DELETE FROM messages")
    change(group)
    await stage.wait(11)
    assert group.said == []


async def test_a_reply_that_did_not_arrive_is_not_noted_as_seen(stage, group):
    note_seen = Mock()
    group.chat.mute_bot(notice=False)
    reply(group, "Hello", on_arrival=note_seen)
    await stage.settle()
    note_seen.assert_not_called()


async def test_a_rejected_call_is_given_back_to_the_budget(stage, group):
    stage.telegram.hook = rejecting("sendMessage", "TOPIC_CLOSED", times=1)
    for text in "123456":
        reply(group, text)
    await stage.settle()
    assert texts(group) == list("2345")


async def test_a_rejected_deletion_adds_nothing_to_the_budget(stage, group, lobby):
    for text in "12345":
        reply(group, text)
    await stage.settle()
    add_an_old_message(stage)
    change(group, Urgency.WHEN_SPARE)
    await stage.settle()
    assert texts(group)[1:] == list("1234")


async def test_an_old_message_is_deleted_though_telegram_rejects_that_at_first(stage, group, lobby):
    stage.telegram.hook = rejecting("deleteMessage", "SOMETHING_NEW", times=2)
    group.chat.mute_bot(notice=False)  # so that its buttons cannot be taken off instead
    tamper(stage, "UPDATE messages SET role = 'old', rings = 1, wanted = wanted + 1")
    stage.delivery.wake(group.chat.id)
    await stage.wait(1)
    group.chat.unmute_bot(notice=False)
    await stage.wait(0.6)
    assert lobby.deleted


@pytest.mark.parametrize("reason", ["message thread not found", "MESSAGE_ID_INVALID"])
async def test_a_lobby_that_is_rejected_for_an_odd_reason_is_retried_with_pauses(
    stage, group, anna, reason
):
    stage.telegram.hook = rejecting("sendMessage", reason, times=4)
    assert await anna.says("/newgame") == ""
    await stage.wait(8)
    assert "▶️ Start" in group.labels


async def test_a_chat_that_has_shut_the_bot_out_unannounced_is_tried_once(stage, group, lobby):
    stage.telegram.hook = rejecting("editMessageText", "chat not found", times=1)
    change(group)
    await stage.wait(5)
    assert (stage.edits_tried(lobby), texts(group)) == (1, [lobby.text])
    assert stage.query("SELECT silenced FROM chats") == [(1,)]


async def test_a_card_that_is_found_at_last_is_not_taken_for_gone(stage, group, anna):
    """The card changes during the fourth attempt, so it gets a fifth."""
    card, attempts = await anna.posts_a_card(), []

    async def not_found(call, _):
        if call.method == "editMessageText" and len(attempts) < 4:
            attempts.append(call)
            if len(attempts) == 4:
                stage.delivery.wake(cards.chat_id_of(card.inline_id))
            raise ApiError.bad_request("MESSAGE_ID_INVALID")

    stage.telegram.hook = not_found
    await anna.taps("🙋")
    await stage.wait(8)
    assert ("Anna" in card.text, stage.query("SELECT silenced FROM chats")) == (True, [(0,)])


async def test_a_rejected_interlude_does_not_hold_up_the_board(stage, group, anna, boris):
    card = await anna.posts_a_card()
    stage.script("MMMMCSTP MMMMMMM")
    for human, label in ((anna, "🙋"), (boris, "🙋"), (anna, "▶️")):
        await human.taps(label)
        await stage.wait(4)
    stage.telegram.hook = rejecting("editMessageText", "CHAT_WRITE_FORBIDDEN", times=1)
    await anna.taps("🍕")
    assert "👉 Boris" in card.text


@pytest.mark.parametrize(
    ("obstacle", "runs"), [("the budget", True), ("slow mode", True), ("a mute", False)]
)
async def test_a_timer_stops_only_for_a_board_that_is_out_of_date_and_cannot_be_shown(
    stage, group, anna, boris, lobby, obstacle, runs
):
    await boris.taps("🙋")
    await anna.taps("▶️")
    await stage.wait(10)
    running = stage.query("SELECT due_at FROM games")
    if obstacle == "the budget":
        for text in "1234":
            reply(group, text)
        await stage.settle()
    elif obstacle == "slow mode":
        group.chat.slow_mode = 60
    else:
        group.chat.mute_bot(notice=False)
    await anna.says("/board")
    assert (stage.query("SELECT due_at FROM games") == running) == runs
