"""A table that people have left neither plays itself out nor stands in anybody's way."""

import pytest

from rules import replay
from tests.scenes.test_guests import seat_guest
from tests.stage import signed

ONE, TWO = "MMMMCSTP ", "MMMMCCCC "
DAY = 24 * 3600


async def open_timed_lobby(host):
    await host.says("/settings")
    await host.plays("⏱ Done")
    await host.says("/newgame")


async def test_computers_finish_a_deserted_game_only_once_somebody_is_back(
    stage, group, anna, boris
):
    await open_timed_lobby(anna)
    await boris.taps("🙋")
    await anna.plays("🤖 🤖")
    await group.configure(anna, tokens=7)
    await anna.taps("▶️")
    await stage.wait(DAY)
    assert "needs another player" in group.board.text
    assert stage.records() == []
    await boris.taps("🙋")
    (record,) = stage.records()
    assert replay(record).scores == record.scores


async def test_a_game_on_one_phone_offers_no_skip_that_nobody_could_use(stage, anna):
    anna = anna.in_private
    await open_timed_lobby(anna)
    await seat_guest(anna, "Misha")
    await anna.place.configure(anna, tokens=5)
    stage.script(TWO * 3)
    await anna.taps("▶️")
    await stage.wait(DAY)
    assert signed(anna.place.board, "⏭") is None
    await anna.taps("✋")
    assert anna.place.is_over


async def test_a_game_whose_people_have_left_the_chat_can_be_replaced_at_once(
    stage, group, anna, boris
):
    await anna.says("/newgame")
    await anna.plays("🤖 ▶️")
    group.chat.leave(anna.person)
    await boris.says("/newgame")
    assert await boris.taps("End it") == "The game is ended."


async def test_somebody_who_comes_back_to_the_chat_and_the_table_is_a_player_again(
    group, anna, boris
):
    await anna.says("/newgame")
    await anna.plays("🤖 ▶️")
    group.chat.leave(anna.person)
    for command in ("/join", "/leave"):
        await anna.says(command)
    await boris.says("/newgame")
    assert (await boris.taps("End it")).startswith("Only")


async def test_somebody_who_has_left_the_chat_is_neither_seated_again_nor_called(
    group, anna, boris, vera
):
    await group.start_game(anna, boris, vera, tokens=5)
    await group.play_on()
    group.chat.leave(vera.person)
    await anna.plays("🔁 ⚙️")
    assert "Playing: Anna (host), Boris\n" in group.board.text
    assert signed(group.board, "📣") is None


async def test_an_empty_lobby_keeps_nobody_from_the_settings(anna, boris):
    await anna.says("/newgame")
    await anna.says("/leave")
    assert await boris.says("/language ru") == "Здесь я говорю по-русски."


async def test_newgame_takes_a_seat_in_an_empty_lobby_and_calls_nothing_off(group, anna, boris):
    await anna.says("/newgame")
    await anna.says("/leave")
    assert "Playing: Boris (host)\n" in await boris.says("/newgame")
    assert not any("called off" in each.text for each in group.said)


async def test_a_guest_whose_owner_has_left_the_chat_keeps_no_game_open(group, anna, boris):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    await anna.taps("▶️")
    group.chat.leave(anna.person)
    await boris.says("/newgame")
    assert await boris.taps("End it") == "The game is ended."


async def test_a_timed_game_that_has_gone_quiet_can_be_replaced_after_a_day(
    stage, anna, boris, vera
):
    await open_timed_lobby(anna)
    await boris.plays("🙋 ▶️")
    await stage.wait(DAY + 600)
    await vera.says("/newgame")
    assert await vera.taps("End it") == "The game is ended."


async def test_a_nudge_that_is_still_to_be_offered_keeps_no_game_open(
    stage, group, anna, boris, vera
):
    await group.start_game(anna, boris)
    await stage.stop()
    await stage.wait(DAY)
    await stage.start()
    await vera.says("/newgame")
    assert await vera.taps("End it") == "The game is ended."


@pytest.mark.may_log("is refused")
async def test_whoever_left_and_came_back_while_the_game_stood_still_is_still_a_player(
    stage, group, anna, boris
):
    await group.start_game(anna, boris)
    await stage.restart(allowed_chats=frozenset({1}))
    group.chat.leave(anna.person)
    await stage.settle()
    await stage.restart(allowed_chats=frozenset())
    assert await anna.within(group).says("/language en") == "I speak English here."
