"""Whatever is addressed to the bot gets a true answer, and nothing else acts."""

import re

import pytest

from bot.screens.texts import LANGUAGES
from tests.scenes.test_guests import seat_guest


async def test_an_unknown_command_is_answered_only_if_it_is_for_this_bot(stage, anna):
    us, pointer = stage.telegram.username, "I know no such command. See /help"
    assert await anna.in_private.says("/play") == pointer
    assert await anna.says(f"/play@{us.upper()} now") == pointer
    assert await anna.says("/play") == await anna.says("/play@other_bot") == ""
    assert await anna.in_private.says("/play@other_bot") == ""


async def test_talk_in_private_gets_a_pointer_whether_or_not_a_game_is_on(anna):
    anna = anna.in_private
    assert "/help" in await anna.says("hello?")
    await anna.says("/newgame")
    assert "/help" in await anna.says("hello?")


async def test_nothing_that_is_forwarded_acts(stage, group, anna, boris):
    await anna.says("/newgame")
    await anna.taps("🧒")
    assert await anna.says("Misha", reply_to=group.last, forwarded=True) == ""
    assert await anna.says(f"/leave@{stage.telegram.username}", forwarded=True) == ""
    assert "Playing: Anna (host)\n" in group.board.text


async def test_asking_twice_for_a_guest_leaves_one_question(group, anna):
    await anna.says("/newgame")
    await anna.plays("🧒 🧒")
    (question,) = (each for each in group.said if each.text.startswith("🧒"))
    await anna.says("Misha", reply_to=question)
    assert "Playing: Anna (host), Misha\n" in group.board.text


async def test_a_call_with_nobody_left_to_call_says_so(group, anna, boris):
    await group.start_game(anna, boris)
    await anna.says("/endgame")
    await anna.taps("Yes")
    await anna.says("/newgame")
    await boris.presses("quiet:1")
    assert await anna.taps("📣") == "There is nobody left to call"
    assert not any("📣" in label for label in group.labels)


@pytest.mark.parametrize("label", ["💡", "✏️", "🎲"])
async def test_whichever_tap_brings_somebody_back_redraws_the_board(
    group, anna, boris, vera, label
):
    await group.start_game(anna, boris, vera)
    await boris.says("/leave")
    assert await boris.taps(label) == "Welcome back!"
    assert "💤" not in group.board.text


@pytest.mark.parametrize("unknown", [None, "tlh"])
async def test_an_unknown_language_fixes_nothing(group, unknown):
    await group.person("Sam", unknown).says("/help")
    assert "Играют" in await group.person("Аня", "ru").says("/newgame")


async def test_what_one_person_sees_is_in_their_language_and_the_rest_in_the_chats(stage, group):
    anya, sam, worf = group.person("Аня", "ru"), group.person("Сэм"), group.person("Ворф", "tlh")
    await group.start_game(anya, sam, tokens=5)
    assert (await sam.taps("🎲"), await worf.taps("🎲")) == ("It's Аня's turn", "Сейчас ходит Аня")
    for command, label in [("/settings", "⏱"), ("/endgame", "Нет"), ("/remove", "Никого")]:
        await sam.says(command)
        assert re.search("[A-Z]|minute", await sam.taps(label))
    for command, label in [("/settings", "🌐"), ("/start", "Играть"), ("/forgetme", "Нет")]:
        await sam.says(command)
        await sam.taps(label)
    await sam.says("/board")
    await group.play_on()
    await sam.plays("📈")
    assert (await sam.taps("🍀")).startswith("The dice were")
    await sam.taps("🔁", next(each for each in group.said if "🏁" in each.text))
    await sam.plays("❓ 🧒")
    english = re.compile(r"(?<![/\w])[A-Za-z]{3,} ")
    assert [each.text for each in group.said if english.search(each.text)] == []


async def test_in_private_the_language_that_was_chosen_holds_for_toasts_too(anna):
    anna = anna.in_private
    await anna.says("/language ru")
    await anna.says("/newgame")
    assert await anna.taps("🤖") == "🤖\xa0Повар в игре!"


async def test_the_welcome_offers_every_language_and_then_comes_in_the_one_chosen(group, anna):
    await anna.says("/start")
    await anna.taps("🌐")
    assert len(group.labels) == len(LANGUAGES)
    await anna.taps("Русский")
    [welcome] = group.said
    assert welcome.text.startswith("🍕 Пицца-марафон")
    assert welcome.photo
    assert await anna.taps("Играть")


async def test_namesakes_have_one_label_each_everywhere(stage, group, anna):
    misha = group.person("Misha")
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    await misha.taps("🙋")
    await group.configure(anna, tokens=5)
    stage.script("MMMMCSTP MMMMCSTP MMMMCCCC SSSSTP")
    await anna.plays("▶️ ✋ ✋")
    await misha.plays("🍕 ✋")
    assert group.last.text.startswith("🏁 Misha (2) wins!")
    assert "🥇 Misha (2) — 1 win of 1" in await anna.says("/top")
    assert (await misha.says("/stats")).startswith("📊 Misha (2)\n")
    assert "Playing: Misha (2) (host)" in await misha.says("/newgame")


async def test_start_is_answered_whatever_comes_after_it(stage, anna):
    assert "Bake pizzas" in await anna.says(f"/start@{stage.telegram.username} game")


async def test_a_private_chat_learns_its_language_from_a_later_tap(group):
    anna = group.person("Anna", None).in_private
    await anna.says("/newgame")
    anna.person.language = "ru"
    await anna.taps("🤖")
    assert "Играют:" in anna.place.board.text


async def test_a_first_word_in_private_is_answered_in_ones_own_language(group):
    assert "Пицца-марафон" in await group.person("Аня", "ru").in_private.says("/start")


async def test_during_a_game_start_says_hello_unless_the_bot_has_just_been_added(
    stage, group, anna, boris
):
    await group.start_game(anna, boris)
    start, board = f"/start@{stage.telegram.username}", group.board
    assert "Bake pizzas" in await anna.says(start)
    assert await anna.says(f"{start} play") == board.text


async def test_the_link_that_adds_the_bot_gets_a_welcome_where_no_game_is_on(anna):
    assert "Bake pizzas" in await anna.in_private.says("/start play")
