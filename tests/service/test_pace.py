"""The stand-in allows 20 sends and edits a minute in a group. Waits are on the test's clock."""

import asyncio

import pytest

from bot.delivery.guard import SECONDS as DOUBLE_TAP_SECONDS
from bot.demo.standin import ApiError
from tests.bot.cli.program import until
from tests.service.faults import writes
from tests.stage import Stage, plain_move, signed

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
    return next((each for each in with_buttons if each.mentions or "🏁" in each.text), None)


def picture(group):
    """None while a bust holds the board."""
    return (found := board(group)) and (found.text, found.rows)


async def wait_for(stage, condition):
    """How long it took to come true."""
    began = stage.clock.tick()
    while not condition():
        assert stage.clock.tick() - began < 100, "it never comes"
        await stage.wait(min(1, stage.clock.next_waking - stage.clock.tick()))
    return stage.clock.tick() - began


async def move(group):
    """Returns the waits until the chat changes, and until the next board is there."""
    stage, before, mover = group.stage, picture(group), group.enter(*board(group).mentions)
    tapped = board(group)
    while "Easy" in await mover.presses(plain_move(tapped), tapped):
        await stage.wait(DOUBLE_TAP_SECONDS)
    changed = await wait_for(stage, lambda: tapped.text != before[0] or picture(group) != before)
    return changed, changed + await wait_for(stage, lambda: picture(group) not in {None, before})


async def waits_of_a_game(group, pause=0.0, most=60):
    waits = []
    while "🏁" not in board(group).text and len(waits) < most:
        waits.append(await move(group))
        await group.stage.wait(pause)
    return waits


def floods(stage):
    return [call for call in stage.telegram.calls if call.status == 429]


@pytest.mark.parametrize("pause", [0, 1.3, 3.7])
async def test_racing_players_meet_no_429_and_see_a_change_in_4_s_and_the_next_board_in_8(
    stage, group, anna, boris, pause
):
    def count_boards(_):
        live.append(sum(bool(message.rows) for message in group.said))

    await start(group, anna, boris, dice="MMMMCSTP MMMMMMM")
    live = []
    stage.telegram.watch(count_boards)
    changes, boards = zip(*await waits_of_a_game(group, pause), strict=True)
    assert max(changes) <= 4
    assert 0 < max(boards) <= 8
    assert (max(live), live[-1]) == (2, 1)  # the old board goes as soon as the new one is there
    assert floods(stage) == []


async def test_at_a_calm_pace_the_board_comes_at_once(group, anna, boris):
    await start(group, anna, boris)
    assert {changed for changed, _ in await waits_of_a_game(group, pause=5)} == {0}


@pytest.mark.parametrize(
    ("dice", "taps"),
    [
        ("MMMMCSTP MMMMMMM", "🍕"),
        ("MMMMCCCC SSSSTP TTTTP PPPP", "🍕 🍕 🍕 🍕"),
    ],
    ids=["a bust", "five pizzas"],
)
async def test_a_dramatic_result_holds_the_board_alone_for_two_seconds(
    stage, group, anna, boris, dice, taps
):
    await start(group, anna, boris, dice)
    shown = group.board
    for label in taps.split():
        await stage.wait(10)
        await anna.taps(label)
    assert not shown.rows
    assert await wait_for(stage, lambda: group.last is not shown) == pytest.approx(2, abs=0.01)


async def test_turns_that_were_never_shown_do_not_bury_the_board(stage, group, anna, boris, vera):
    await anna.says("/newgame")
    await vera.taps("🙋")
    await boris.taps("🙋")
    await anna.taps("▶️")
    await stage.wait(20)
    for _ in range(20):
        for player in (anna, vera, boris):
            group.chat.say(player.person, "/leave")
            group.chat.say(player.person, "/join")
    await stage.wait(8)
    assert group.is_over or group.board.mentions
    assert len([each for each in group.said if each.rows]) == 1
    assert floods(stage) == []


async def test_a_message_makes_a_sound_only_for_somebody_who_may_have_looked_away(
    stage, group, anna, boris
):
    await start(group, anna, boris, dice="MMMMCSTP " * 4)
    for player, seconds in ((anna, 90), (boris, 125), (anna, 10)):
        await stage.wait(seconds)
        await player.taps("✋")
    await stage.wait(20)
    await anna.says("/help")
    await boris.says("/board")
    sends = [call for call in writes(stage) if call.method == "sendMessage"]
    loud = [n for n, call in enumerate(sends) if not call.params["disable_notification"]]
    assert (len(sends), loud) == (7, [0, 3])  # the lobby, and the board after the long turn


async def test_a_message_that_has_made_its_sound_is_brought_down_in_silence(group, anna):
    await anna.says("/newgame")
    first = group.board
    await anna.says("/board")
    assert (first.silent, first.deleted, group.board.silent) == (False, True, True)


async def test_a_game_costs_a_call_a_tap_and_one_more_for_each_bust(stage, group, anna, boris):
    await start(group, anna, boris, dice="MMMMCSTP MMMMMMM")
    taps = 2 + len(await waits_of_a_game(group, pause=8, most=1000))
    (record,) = stage.records()
    _opening, *calls = writes(stage)
    assert len(calls) == taps + sum(turn.end == "bust" or turn.tokens == 5 for turn in record.turns)


async def test_in_slow_mode_the_game_goes_on_in_the_old_message(stage, group, anna, boris):
    group.chat.slow_mode = 60
    await anna.says("/newgame")
    lobby = group.board
    await boris.taps("🙋")
    await boris.says("/help")
    await anna.taps("▶️")
    assert (group.said, group.mover) == ([lobby], anna)
    await anna.says("/board")
    assert max(changed for changed, _ in await waits_of_a_game(group, pause=2, most=10)) <= 4
    await stage.wait(120)
    assert (lobby.deleted, len(group.said)) == (True, 2)  # the board and the help have both come


async def test_a_send_that_telegram_holds_holds_up_no_edit(stage, group, anna, boris):
    held, released = asyncio.Event(), asyncio.Event()

    async def hold(call, take_effect):
        if call.method == "sendMessage":
            held.set()
            await released.wait()

    await start(group, anna, boris, dice="MMMMCSTP MMMMCCCC")
    old, stage.telegram.hook = group.board, hold
    group.chat.tap(anna.person, old, signed(old, "✋").data)
    await held.wait()
    stage.clock.move_to(stage.clock.tick() + 3.1)
    await until(lambda: old.mentions == [boris.person])
    group.chat.tap(boris.person, old, signed(old, "🍕").data)
    await until(lambda: "Boris bakes" in old.text)
    released.set()
    await stage.wait(10)
    assert [message.text for message in group.said] == [old.text]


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
    assert "Set aside: 🍄 🧀 🌭 🍅 🌶️" in group.board.text


async def test_a_tick_does_not_hold_back_a_bake_that_waits_for_budget(stage, group, anna, boris):
    await start(group, anna, boris, dice="MMMMCSTP")
    await anna.taps("✏️")
    await stage.wait(DOUBLE_TAP_SECONDS)
    for _ in range(3):  # the rest of the budget
        assert await boris.says("/help")
    await anna.plays("🍕 🧀")
    assert 0 < await wait_for(stage, lambda: "Anna bakes 🍄🍄🍄🍄" in group.board.text) <= 4


@pytest.mark.parametrize("commands", [READING_COMMANDS, ("/board",), ("/board", "/newgame")])
async def test_repeated_commands_cannot_starve_the_board(stage, group, anna, boris, vera, commands):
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
    assert max(changed for changed, _ in waits) <= 8
    assert max(next_board for _, next_board in waits) <= 16
    assert floods(stage) == []


async def test_quick_play_cannot_starve_a_reply(stage, group, anna, boris, vera, monkeypatch):
    async def tap_at_once(call, take_effect):
        """So that the board is behind at every moment."""
        before = picture(group)
        await take_effect()
        if picture(group) not in {None, before} and not group.is_over:
            group.chat.tap(group.mover.person, group.board, plain_move(group.board).data)

    monkeypatch.setattr("bot.delivery.guard.Guard.slip", lambda *_: None)
    await start(group, anna, boris)
    stage.telegram.hook = tap_at_once
    await group.mover.presses(plain_move(group.board))
    await vera.says("/help")
    waited = await wait_for(stage, lambda: any("/forgetme" in each.text for each in group.said))
    assert 4 < waited <= 14
    assert not group.is_over


async def test_a_429_pauses_that_chat_alone_and_its_taps_are_still_answered(
    stage, group, anna, boris
):
    async def flood_once(call, take_effect):
        if call.chat == group.chat.id and not floods(stage):
            raise ApiError.flood(30)

    await start(group, anna, boris, dice="MMMMCCCC SSSSTP")
    stage.telegram.hook = flood_once
    assert "Rolled" in await anna.taps("🍕")
    calls = len(writes(stage, group))
    await stage.wait(10)
    assert "New roll" in await anna.taps("🍕")
    await anna.says("/help")
    assert await anna.within(stage.group("Work")).says("/newgame")
    await stage.wait(19.9)
    assert len(writes(stage, group)) == calls
    await stage.wait(0.2)
    assert "✋ Bake and take 3 tokens" in group.labels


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
        tap = work.chat.tap(boris.person, work.board, signed(work.board, "🙋").data)
        await until(lambda: tap.answer and "Boris" in work.board.text)
    assert [call.method for call in stage.telegram.calls if call.status is None].count(slow) == 1
    released.set()
    await stage.settle()


async def test_one_persons_waiting_replies_of_different_kinds_all_come(stage, group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await boris.presses(f"t:{group.game_id}:0:leave")
    for action in ("call", "name"):
        await anna.presses(f"t:{group.game_id}:0:{action}")
        await stage.wait(1)
    await stage.wait(30)
    assert [message.text[0] for message in group.said[1:]] == ["📣", "🧒"]


async def test_a_board_that_waits_for_budget_is_not_tried_once_the_bot_is_removed(
    stage, group, anna, boris
):
    await start(group, anna, boris, dice="MMMMCCCC")
    for _ in range(4):  # the whole budget
        assert await boris.says("/help")
    calls = len(writes(stage, group))
    assert "Rolled" in await anna.taps("🍕", board(group))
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


async def test_nothing_that_waits_for_budget_names_somebody_who_is_forgotten(
    stage, group, anna, boris
):
    zoe = group.person("Zenobia")
    await start(group, zoe, boris)
    await zoe.says("/endgame")
    await zoe.taps("Yes")
    await stage.wait(20)
    await zoe.in_private.says("/forgetme")
    await anna.says("/newgame")
    while await anna.says("/help"):  # the whole budget
        pass
    before = len(group.said)
    await anna.taps("📣")
    await zoe.says("/forgetme")
    alone = zoe.in_private
    await alone.taps("Yes")
    await stage.wait(30)
    (call,) = [each for each in group.said[before:] if each.rows]
    assert call.mentions == [boris.person]
    assert not any("Zenobia" in each.text for each in group.said[before:])


async def test_in_slow_mode_a_board_that_never_came_down_holds_up_no_rematch(
    stage, group, anna, boris
):
    await anna.says("/settings")
    await anna.plays("−5 " * 4)
    await stage.wait(60)
    await start(group, anna, boris, dice="MMMMCCCC " * 3)
    await anna.says("/help")
    group.chat.slow_mode = 60
    await anna.says("/board")
    for player in (anna, boris, anna):
        await player.taps("✋", board(group))
        await stage.wait(5)
    await anna.taps("🔁", board(group))
    await stage.wait(50)
    assert "▶️ Start" in group.labels
