"""The stand-in allows 20 sends and edits a minute in a group. Waits are on the test's clock."""

import asyncio

import pytest

from bot.demo.standin import ApiError
from tests.bot.cli.program import until
from tests.service.faults import writes
from tests.stage import Stage, plain_move

READING_COMMANDS = ("/rules", "/help", "/top", "/stats", "/privacy")


@pytest.fixture
async def stage(tmp_path):
    async with Stage(tmp_path, pace=20) as stage:
        yield stage


async def start(group, anna, boris, dice=""):
    await anna.says("/newgame")
    await boris.taps("🙋")
    group.stage.script(dice)
    await anna.taps("▶️")
    await group.stage.wait(20)


def board(group):
    """The newest board or ending, past any question that a command has raised."""
    with_buttons = (each for each in reversed(group.said) if each.rows)
    return next(each for each in with_buttons if each.mentions or "🏁" in each.text)


def picture(group):
    return board(group).text, board(group).rows


async def wait_for(stage, condition):
    """How long it took to come true."""
    began = stage.clock.tick()
    while not condition():
        assert stage.clock.next_waking - began < 100, "it never comes"
        stage.clock.move_to(stage.clock.next_waking)
        await stage.settle()
    return stage.clock.tick() - began


async def move(group):
    """Returns the wait for the next board."""
    before, mover = picture(group), group.enter(*board(group).mentions)
    assert await mover.presses(plain_move(board(group)), board(group))
    return await wait_for(group.stage, lambda: picture(group) != before)


async def waits_of_a_game(group, pause=0.0, most=60):
    waits = []
    while not group.is_over and len(waits) < most:
        waits.append(await move(group))
        await group.stage.wait(pause)
    return waits


def floods(stage):
    return [call for call in stage.telegram.calls if call.status == 429]


@pytest.mark.parametrize("pause", [0, 1.3, 3.7])
async def test_racing_players_meet_no_429_and_wait_four_seconds_at_most(
    stage, group, anna, boris, pause, record_property
):
    await start(group, anna, boris)
    waits = await waits_of_a_game(group, pause)
    record_property("worst wait", max(waits))
    assert 0 < max(waits) <= 4
    await stage.wait(170)
    assert floods(stage) == []
    assert [message for message in group.said if message.rows] == [group.board]


async def test_at_a_calm_pace_the_board_comes_at_once(group, anna, boris):
    await start(group, anna, boris)
    assert set(await waits_of_a_game(group, pause=5)) == {0}


async def test_a_game_costs_a_call_a_tap_one_a_turn_and_one_to_close_the_lobby(
    stage, group, anna, boris
):
    await start(group, anna, boris)
    taps = 2 + len(await waits_of_a_game(group, pause=8, most=1000))
    (record,) = stage.records()
    _opening, *calls = writes(stage)
    assert len(calls) <= taps + len(record.turns) + 1


async def test_ticks_made_in_a_row_cost_one_edit_and_leave_a_call_for_the_roll(
    stage, group, anna, boris
):
    await start(group, anna, boris, dice="MMCCSSTP")
    await anna.taps("✏️")
    before = len(writes(stage))
    for die in ("🍄", "🧀", "🌭", "🍅"):
        await anna.taps(die)
        await stage.wait(0.3)
    await stage.wait(1)
    assert len(writes(stage)) == before + 1
    for _ in range(9):
        await anna.taps("🌶️")
        await stage.wait(1)
    await anna.taps("Roll")
    assert "Anna keeps 🍄🧀🌭🍅🌶️" in group.board.text


@pytest.mark.parametrize("commands", [READING_COMMANDS, ("/board",), ("/board", "/newgame")])
async def test_repeated_commands_cannot_starve_the_board(
    stage, group, anna, boris, vera, commands, record_property
):
    def pester():
        for command in commands:
            group.chat.say(vera.person, command)

    async def pester_again(call, take_effect):
        if call.method == "sendMessage":
            pester()

    await start(group, anna, boris)
    stage.telegram.hook = pester_again
    pester()
    waits = await waits_of_a_game(group, most=20)
    record_property("worst wait", max(waits))
    assert max(waits) <= 8
    assert floods(stage) == []


async def test_quick_play_cannot_starve_a_reply(stage, group, anna, boris, vera, record_property):
    async def tap_at_once(call, take_effect):
        """So that the board is behind at every moment."""
        before = picture(group)
        await take_effect()
        if picture(group) != before and not group.is_over:
            group.chat.tap(group.mover.person, group.board, plain_move(group.board).data)

    await start(group, anna, boris)
    stage.telegram.hook = tap_at_once
    await group.mover.presses(plain_move(group.board))
    await vera.says("/help")
    waited = await wait_for(stage, lambda: any("/forgetme" in each.text for each in group.said))
    record_property("worst wait", waited)
    assert 4 < waited <= 14
    assert not group.is_over


async def test_a_429_pauses_that_chat_alone_and_its_taps_are_still_answered(
    stage, group, anna, boris
):
    async def flood_once(call, take_effect):
        if call.chat == group.chat.id and not floods(stage):
            raise ApiError.flood(30)

    await start(group, anna, boris, dice="MMMMCCCC")
    stage.telegram.hook = flood_once
    assert "Ready" in await anna.taps("🍕")
    calls = len(writes(stage, group))
    await stage.wait(10)
    assert "Ready" in await anna.taps("🧀")
    await anna.says("/help")
    assert await anna.within(stage.group("Work")).says("/newgame")
    await stage.wait(19.9)
    assert len(writes(stage, group)) == calls
    await stage.wait(0.2)
    assert "✋ Take 2 tokens" in group.labels


@pytest.mark.parametrize("slow", ["sendMessage", "getChatMember", "answerCallbackQuery"])
async def test_a_slow_reply_in_one_chat_delays_no_other(stage, group, anna, boris, vera, slow):
    held, released = asyncio.Event(), asyncio.Event()

    async def hold_once(call, take_effect):
        if call.method == slow and not held.is_set():
            held.set()
            await released.wait()

    work = stage.group("Work")
    await start(group, anna, boris)
    await anna.within(work).says("/newgame")
    await vera.says("/endgame")
    stage.telegram.hook = hold_once
    group.chat.tap(vera.person, group.board, group.board.buttons[0].data)
    group.chat.say(vera.person, "/help")
    async with asyncio.timeout(60):
        await held.wait()
        tap = work.chat.tap(boris.person, work.board, work.board.buttons[0].data)
        await until(lambda: tap.answer and "Boris" in work.board.text)
    assert [call.method for call in stage.telegram.calls if call.status is None].count(slow) == 1
    released.set()
    await stage.settle()


async def test_one_persons_waiting_replies_of_different_kinds_all_come(stage, group, anna, boris):
    await anna.says("/newgame")
    for who, label in [(boris, "🙋"), (boris, "Leave"), (anna, "🤖"), (anna, "📣"), (anna, "🧒")]:
        await who.taps(label, group.said[0])
    await stage.wait(30)
    assert [message.text[0] for message in group.said[1:]] == ["📣", "🧒"]


async def test_a_board_that_waits_for_budget_is_not_tried_once_the_bot_is_removed(
    stage, group, anna, boris
):
    await start(group, anna, boris, dice="MMMMCCCC")
    for _ in range(4):  # the whole budget
        assert await boris.says("/help")
    calls = len(writes(stage, group))
    assert "Ready" in await anna.taps("🍕", board(group))
    group.chat.remove_bot()
    await stage.settle()
    await stage.wait(30)
    assert len(writes(stage, group)) == calls


async def test_a_chats_spending_is_remembered_while_a_crowd_of_others_comes_and_goes(stage, anna):
    for _ in range(4):  # the whole budget
        assert await anna.says("/help")
    for _ in range(70):
        stage.group().chat.say(anna.person, "/help")
    await stage.settle()
    assert await anna.says("/help") == ""
