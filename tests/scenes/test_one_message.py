"""A game is one message, and leaves the chat as tidy as it found it."""

import hashlib
import re

import pytest

from bot.demo.standin import ApiError
from bot.screens.pictures import picture
from tests.scenes.test_guests import seat_guest
from tests.stage import signed

ONE, TWO, FIVE = "MMMMCSTP ", "MMMMCCCC ", "MMMMCCCC SSSSTP TTTTP PPPP "
BUST = ONE + "MMMMMMM "


async def quick_game(group, host, other):
    """Whoever starts wins it, by three to two."""
    await group.start_game(host, other, tokens=5, dice=TWO * 3)
    for _ in range(3):
        await group.mover.taps("✋")


async def test_the_board_is_edited_within_a_turn_and_sent_anew_for_the_next(group, anna, boris):
    await group.start_game(anna, boris, dice=TWO + "SSSSTP")
    board = group.board
    await anna.taps("🍕")
    assert group.said == [board]
    await anna.taps("✋")
    (following,) = group.said
    assert (following.id > board.id, following.mentions) == (True, [boris.person])


async def test_in_private_only_the_ending_is_a_new_message(anna):
    anna, chat = anna.in_private, anna.in_private.place
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    film = chat.film()
    await chat.configure(anna, tokens=8)
    await anna.taps("▶️")
    await chat.play_on()
    (ending,) = chat.said
    assert (len({each.id for each in film}), chat.stage.edits_tried(ending)) == (2, 0)


async def test_an_evening_leaves_its_endings_and_nothing_else(group, anna, boris, vera):
    await quick_game(group, anna, vera)
    await anna.says("/newgame")
    await anna.plays("📣")
    await boris.taps("🙋")
    await anna.says("/board")
    await anna.taps("▶️")
    await group.play_on()
    assert [each.text[0] for each in group.said] == ["🏁", "🏁"]


@pytest.mark.parametrize(
    ("taps", "line"),
    [
        ("⚖️", "The game is called off."),
        ("▶️", "Anna calls the game off. The score was: Anna\xa00 · Boris\xa00."),
    ],
)
async def test_a_game_that_is_called_off_leaves_one_line(group, anna, boris, taps, line):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await anna.taps(taps)
    left = group.board
    await anna.says("/endgame")
    await anna.taps("Yes")
    assert group.said == [left]
    assert (left.text, left.rows) == (f"{line} For a new one: /newgame", ())


async def test_a_question_goes_once_it_is_answered(group, anna, boris, vera):
    await group.start_game(anna, boris, vera, group.person("Gleb"))
    for asker, command, answer in [
        *((anna, "/endgame", "No"), (anna, "/newgame", "Go on"), (anna, "/settings", "Done")),
        *((anna, "/remove", "Nobody"), (anna, "/remove", "Vera"), (anna, "/language", "English")),
        *((boris, "/forgetme", "No"), (boris, "/forgetme", "Yes")),
    ]:
        await asker.says(command)
        await asker.taps(answer)
        assert ["👉" in each.text for each in group.said] == [True], (command, answer)


async def test_so_does_one_in_a_private_chat_that_has_no_game(anna):
    anna = anna.in_private
    for command, answer in [("/forgetme", "No"), ("/settings", "Done"), ("/forgetme", "Yes")]:
        await anna.says(command)
        await anna.taps(answer)
        assert anna.place.said == [], (command, answer)


async def test_choosing_a_language_leaves_one_settings_menu_which_speaks_it(group, anna):
    await anna.says("/settings")
    await anna.plays("🌐 Русский")
    (menu,) = group.said
    assert menu.text.startswith("⚙️ Настройки")
    await anna.taps("⬅️")
    assert group.said == []


async def test_a_question_that_has_outlived_its_game_goes_when_it_is_tapped(group, anna, boris):
    await group.start_game(anna, boris, tokens=5, dice=FIVE)
    board = group.board
    await boris.says("/endgame")
    question = group.last
    for _ in range(4):
        await anna.taps("🍕", board)
    assert await boris.taps("Yes", question) == "The game is over. Anna wins!"
    assert [each.text[0] for each in group.said] == ["🏁"]


@pytest.mark.parametrize(
    ("name", "tokens", "dice", "taps"),
    [
        ("winner", 5, TWO * 3, "✋✋✋"),
        ("tie", 6, TWO + TWO + ONE + ONE, "✋✋✋✋"),
        ("oven", 5, FIVE, "🍕🍕🍕🍕"),
    ],
)
async def test_the_ending_has_its_picture(group, anna, boris, name, tokens, dice, taps):
    await group.start_game(anna, boris, tokens=tokens, dice=dice)
    for label in taps:
        await group.mover.taps(label)
    assert group.last.photo == picture(name)


async def test_a_picture_is_uploaded_once(stage, group, anna, boris):
    await quick_game(group, anna, boris)
    await stage.restart()
    work = stage.group("Work")
    await quick_game(work, anna.within(work), boris.within(work))
    assert list(stage.telegram.uploaded_photos.values()) == [work.last.photo]


async def test_where_photos_are_refused_the_ending_is_text(stage, group, anna, boris):
    async def no_photos(call, _):
        if call.method == "sendPhoto":
            raise ApiError.bad_request("not enough rights to send photos to the chat")

    stage.telegram.hook = no_photos
    await quick_game(group, anna, boris)
    (ending,) = group.said
    assert (ending.text[0], ending.photo, len(ending.buttons)) == ("🏁", None, 3)


async def test_an_ending_that_is_too_long_for_a_caption_is_text(group):
    players = [group.person(f"{number}{'🐱' * 31}") for number in range(8)]
    await group.start_game(*players, tokens=5, dice=FIVE)
    await players[0].plays("🍕 🍕 🍕 🍕")
    (ending,) = group.said
    assert (ending.text[0], ending.photo) == ("🏁", None)


async def test_the_ending_folds_everybodys_turns(stage, group, anna, boris, vera):
    await group.start_game(anna, boris, vera, tokens=5, dice=TWO + BUST + "MMCCSSTP " + ONE + TWO)
    await anna.taps("✋")
    await boris.taps("🍕")
    await stage.wait(245)
    await anna.plays("⏭ ✋")
    await boris.taps("✋")
    assert group.last.html.endswith(
        "<blockquote expandable>Anna: 2 1\nBoris: 🔥 2\nVera: ⏭</blockquote>"
    )


@pytest.mark.parametrize(
    ("dice", "taps", "shown", "retold"),
    [
        (BUST, "🍕", "🔥 Anna goes bust!", "🔥 Anna goes bust, and burns 🍕"),
        (FIVE, "🍕 🍕 🍕 🍕", "🎉🎺 FIVE PIZZAS! 🎺🎉", "🎉 Anna takes 🍕🍕🍕🍕🍕"),
    ],
)
async def test_a_bust_or_five_pizzas_hold_the_board_alone_and_then_become_a_line(
    group, anna, boris, dice, taps, shown, retold
):
    await group.start_game(anna, boris, dice=dice)
    film = group.film()
    await anna.plays(taps)
    interlude, following = film[-2:]
    assert (interlude.text.splitlines()[0], interlude.rows) == (shown, ())
    assert retold in following.text.splitlines()
    assert [each.id for each in group.said] == [following.id]


async def test_record_gives_the_hash_of_the_dice_to_come_and_nothing_else_does(
    stage, group, anna, boris
):
    async def hashes():
        return re.findall("[0-9a-f]{64}", await boris.says("/record"))

    assert (await anna.says("/record")).startswith("No game has been finished")
    film = group.film()
    await anna.says("/newgame")
    lobby = group.board
    (promised,) = await hashes()
    await boris.taps("🙋", lobby)
    await group.configure(anna, tokens=5)
    await anna.taps("▶️")
    assert await hashes() == [promised]
    await group.play_on()
    assert hashlib.sha256(stage.records()[0].seed).hexdigest() == promised
    assert await hashes() == [promised]
    await anna.taps("🔁")
    finished, to_come = await hashes()
    assert finished == promised != to_come
    assert not any(promised[:8] in each.text for each in film if each.rows)


async def test_play_during_a_game_offers_a_seat_to_somebody_without_one(group, anna, boris, vera):
    await anna.says("/start")
    welcome = group.last
    await group.start_game(anna, boris)
    await boris.taps("Play", welcome)
    assert signed(group.last, "🙋") is None
    await boris.taps("Go on")
    await vera.taps("Play", welcome)
    assert await vera.taps("🙋") == "You're in!"
    assert group.said == [welcome, group.board]
    assert "Vera\xa00" in group.board.text


async def test_a_buried_board_comes_down_once_and_silently_with_the_bell(stage, group, anna, boris):
    await group.start_game(anna, boris)
    talk = group.chat.say(boris.person, "So, about the weekend")
    await stage.wait(185)
    (board,) = group.said
    assert (board.id > talk.id, board.silent, group.labels[-1]) == (True, True, "🔔 Nudge")
    await stage.wait(24 * 3600)
    assert (group.said, group.labels[-1]) == ([board], "⏭ Skip turn")


async def test_only_the_move_that_goes_bust_holds_the_board(group, anna, boris):
    await group.start_game(anna, boris, dice=BUST + TWO + "SSSSTP")
    await anna.taps("🍕")
    film = group.film()
    await boris.plays("🍕 ✋")
    assert [bool(each.rows) for each in film] == [True, True]
