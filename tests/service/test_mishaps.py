"""Bad updates, damaged rows, outages, and calls or commits that seem to fail."""

import logging

import pytest

from bot.demo.standin import ApiError
from bot.handlers import routes
from bot.running.uptime import CannotRun
from bot.screens.buttons import Rematch
from tests.service.faults import AFTER, BEFORE, failing_calls, failing_commits, once, tamper, writes
from tests.stage import Stage, signed

WENT_WRONG = "Something went wrong on my side. Please try again."


async def test_an_update_that_raises_is_logged_and_answered_and_blocks_nothing(
    stage, group, anna, boris, monkeypatch, caplog
):
    def fail_halfway(room, _):
        room.open_lobby()
        raise RuntimeError("a bug")

    monkeypatch.setitem(routes.TAPS, Rematch, routes.Route(fail_halfway))
    await anna.says("/help")
    bad = group.chat.tap(anna.person, group.last, "again:1")
    await boris.says("/newgame")
    assert bad.answer.text == WENT_WRONG
    assert "RuntimeError: a bug" in caplog.text
    assert "Boris" in group.board.text
    assert stage.query("SELECT count(*) FROM games") == [(1,)]


@pytest.mark.parametrize(
    "update",
    [
        {"message": {"text": "/newgame"}},
        {"message": 7},
        {"callback_query": {"id": "1", "from": None, "chat_instance": "1"}},
        {"callback_query": {"from": None}},
        {"my_chat_member": {"chat": {}}},
    ],
)
async def test_an_update_that_cannot_be_read_is_logged_and_blocks_nothing(
    stage, anna, update, caplog
):
    stage.telegram.push(update)
    assert "Anna" in await anna.says("/newgame")
    assert [record.levelno for record in caplog.records] == [logging.ERROR]


@pytest.mark.parametrize("state", ["", "{}", b"\xff\xfe", "[1]"])
async def test_an_unreadable_game_harms_no_other_and_its_chat_can_start_anew(
    stage, group, anna, boris, state, caplog
):
    work = stage.group("Work")
    await group.start_game(anna, boris)
    await work.start_game(anna.within(work), boris.within(work), dice="MMMMCSTP")
    await stage.stop()
    tamper(stage, "UPDATE games SET state = ? WHERE id = (SELECT min(id) FROM games)", state)
    tamper(stage, "UPDATE messages SET wanted = wanted + 1")
    await stage.start()
    assert "Rolled" in await anna.within(work).taps("🍕")
    assert "damaged" in await anna.taps("🎲")
    assert f"Game {group.game_id} cannot be read" in caplog.text
    await group.start_game(anna, boris, dice="MMMMCSTP")
    assert "Rolled" in await group.mover.taps("🍕")


async def test_a_damaged_game_with_a_timer_stops_no_other_timer(stage, group, anna, boris, caplog):
    work = stage.group("Work")
    await group.start_game(anna, boris)
    await work.start_game(anna.within(work), boris.within(work))
    tamper(stage, "UPDATE games SET state = '' WHERE id = (SELECT min(id) FROM games)")
    await stage.wait(190)
    assert "🔔 Nudge" in work.labels
    assert caplog.text.count("cannot be read") == 1


@pytest.mark.parametrize("place", ["$.host", "$.seats[0].owner", "$.last_turn[2]"])
@pytest.mark.may_log("cannot be read")
async def test_a_game_that_names_a_seat_it_lacks_counts_as_damaged(
    stage, group, anna, boris, place
):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    await anna.taps("✋")
    tamper(stage, "UPDATE games SET state = json_set(state, ?, 9)", place)
    assert "damaged" in await boris.taps("🎲")
    await boris.says("/newgame")
    assert "▶️ Start" in group.labels


async def test_an_outage_at_the_start_is_waited_out(tmp_path, caplog):
    stage = Stage(tmp_path)
    stage.telegram.hook = failing_calls(lambda _: BEFORE)
    async with stage:
        anna = stage.group().person("Anna")
        assert await anna.says("/newgame") == ""
        await stage.wait(280)
        assert len(stage.telegram.calls) < 50
        assert caplog.text.count("Cannot reach Telegram") == 1
        stage.telegram.hook = None
        await stage.wait(10)
        assert "Anna" in anna.place.board.text


async def test_after_a_long_outage_a_tap_does_not_wait_out_the_pause(
    stage, group, anna, boris, caplog
):
    await group.start_game(anna, boris, dice="MMMMCCCC")
    stage.telegram.hook = failing_calls(lambda call: call.chat and BEFORE)
    await anna.taps("✏️")
    await stage.wait(100)
    assert caplog.text.count("will try again") == 1
    stage.telegram.hook = None
    await anna.taps("✋")
    assert group.mover is boris


async def test_a_409_is_explained_once_and_polling_goes_on(stage, anna, caplog):
    polls = []

    async def every_other_poll(call, take_effect):
        """As when two programs take the updates from each other by turns."""
        if call.method == "getUpdates":
            polls.append(call)
            if len(polls) % 2:
                raise ApiError.conflict("terminated by other getUpdates request")

    stage.telegram.hook = every_other_poll
    for _ in range(3):
        assert await anna.says("/help")
        await stage.wait(1)
    assert len(polls) >= 6
    (complaint,) = caplog.messages
    assert "(409): another program uses this token" in complaint


async def test_a_token_revoked_during_play_ends_the_run(stage, group, anna, boris):
    await group.start_game(anna, boris)
    running, stage.running = stage.running, None
    stage.telegram.revoke_token()
    with pytest.raises(CannotRun, match="TELEGRAM_BOT_TOKEN"):
        await running


@pytest.mark.may_log("Cannot reach")
async def test_a_tap_that_comes_again_after_a_crash_acts_once(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MMCCSSTP")
    await anna.taps("✏️")
    unheard = {"getUpdates", "answerCallbackQuery"}
    stage.telegram.hook = failing_calls(lambda call: BEFORE if call.method in unheard else None)
    await anna.taps("🍄")
    await stage.stop()
    assert stage.telegram.pending_updates == 1
    stage.telegram.hook = None
    await stage.start()
    assert anna.last_tap.answer.text == "Already done"
    assert "✅ 🍄" in group.labels


@pytest.mark.may_log("cannot be written")
async def test_chats_that_share_a_commit_which_only_seems_to_fail_all_get_their_boards(
    stage, anna, boris
):
    groups = [stage.group() for _ in range(3)]
    for group in groups:
        await anna.within(group).says("/newgame")
    moments = iter([AFTER])
    with failing_commits(lambda: next(moments, None)):
        for group in groups:
            group.chat.tap(boris.person, group.board, signed(group.board, "🙋").data)
        await stage.wait(1)
    assert all("Boris" in group.board.text for group in groups)


@pytest.mark.may_log("will try again")
async def test_a_copy_whose_send_was_never_acknowledged_works_once_and_goes(
    stage, group, anna, boris
):
    await anna.says("/newgame")
    await boris.taps("🙋")
    stage.script("MMCCSSTP MMCCSS")
    stage.telegram.hook = once("sendMessage", AFTER)
    await anna.taps("▶️")
    await stage.wait(1)
    stray, board = group.said
    assert "Rolled" in await anna.taps("🍄", stray)
    assert "Set aside: 🍄🍄" in board.text
    assert group.said == [board]


@pytest.mark.may_log("will try again")
async def test_where_sends_keep_failing_the_game_goes_on_by_edits(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    stage.telegram.hook = failing_calls(lambda call: call.method == "sendMessage" and BEFORE)
    await anna.taps("✋")
    await stage.wait(4)
    assert group.mover is boris


@pytest.mark.parametrize("shape", [None, True, {}, [1], {"message_id": "1"}], ids=str)
@pytest.mark.parametrize("method", ["getMe", "getUpdates", "sendMessage", "getChatMember"])
async def test_a_reply_of_the_wrong_shape_is_survived(tmp_path, method, shape):
    class WrongShape(ApiError):
        def to_json(self):
            return {"ok": True, "result": shape}

    async def hook(call, _):
        if call.method == method and replies:
            raise replies.pop()

    stage, replies = Stage(tmp_path), [WrongShape(200, "")]
    stage.telegram.hook = hook
    async with stage:
        group = stage.group()
        anna, admin = group.person("Anna"), group.person("Admin")
        group.chat.admins.add(admin.person)
        for step in (anna.says("/newgame"), admin.says("/endgame"), admin.taps("Yes")):
            await step
            await stage.wait(2)
        assert (replies, group.last.text[:22]) == ([], "The game is called off")


async def test_one_502_when_asking_who_is_an_admin_is_tried_again(stage, group, anna, boris, vera):
    await group.start_game(anna, boris)
    group.chat.admins.add(vera.person)
    stage.telegram.hook = once("getChatMember", BEFORE)
    await vera.says("/endgame")
    await vera.taps("Yes")
    await stage.wait(1)
    assert vera.last_tap.answer.text == "The game is ended."


async def test_a_loop_that_dies_is_logged_and_comes_back(
    stage, group, anna, boris, monkeypatch, caplog
):
    await group.start_game(anna, boris)
    with monkeypatch.context() as patch:
        patch.setattr("storage.timers.soonest_due", lambda *_, **__: 1 / 0)
        await stage.wait(240)
        assert "see the log" in stage.app.uptime.down_because
    assert "ZeroDivisionError" in caplog.text
    await stage.wait(200)
    assert "🔔 Nudge" in group.labels


async def test_a_board_that_cannot_be_drawn_is_tried_again_and_holds_up_no_reply(
    stage, group, anna, boris, monkeypatch, caplog
):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    with monkeypatch.context() as patch:
        patch.setattr("bot.delivery.roles.board", lambda _: 1 / 0)
        await anna.taps("✋")
        assert await anna.says("/id")
    assert "cannot be drawn" in caplog.text
    await stage.wait(1)
    assert group.mover is boris


@pytest.mark.parametrize("seconds_later", [0, 3600])
async def test_no_tap_ever_touches_an_ending(stage, group, anna, boris, seconds_later):
    await group.start_game(anna, boris, tokens=5)
    old_button = group.board.buttons[0]
    await group.play_on()
    await stage.wait(seconds_later)
    before = len(writes(stage))
    for message in group.said:
        assert "The game" in await anna.presses(old_button, message)
    assert len(writes(stage)) == before


async def test_data_from_another_messages_button_rewrites_nothing(stage, group, anna, boris, vera):
    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    await vera.says("/id")
    forget = f"forget:{vera.person.id}:0"
    for message in (group.board, group.last):
        for data in ("close", "set:0:tokens:1", "lang:en", forget, "lesson:0"):
            await vera.presses(data, message)
        assert (message.deleted, stage.edits_tried(message)) == (False, 0)


@pytest.mark.may_log("will try again")
async def test_a_restart_redraws_every_chat_that_was_behind(stage, anna):
    groups = [stage.group() for _ in range(3)]
    stage.telegram.hook = failing_calls(lambda call: call.chat and BEFORE)
    for group in groups:
        await anna.within(group).says("/newgame")
    await stage.stop()
    stage.telegram.hook = None
    await stage.start()
    assert [len(group.said) for group in groups] == [1, 1, 1]
