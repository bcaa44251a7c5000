import re
from dataclasses import replace

import pytest

from bot.handlers.routes import COMMANDS
from bot.screens.texts import LANGUAGES
from bot.screens.widths import fits
from tests.stage.orders import rolls_of, take_turns

DAY = 24 * 3600


async def test_newgame_during_a_game_offers_to_go_on(group, anna, boris, vera):
    await group.start_game(anna, boris)
    shown = group.board.text
    assert await vera.says("/newgame") == "A game is already on. Playing: Anna, Boris"
    assert await vera.taps("End it") == "Only a player or a chat admin can do that"
    await vera.taps("Go on")
    assert [each.text for each in group.said if each.rows] == [shown] == [group.last.text]


async def test_newgame_during_a_game_lets_a_player_replace_it(stage, group, anna, boris):
    await group.start_game(anna, boris)
    old = group.board
    await boris.says("/newgame")
    await boris.taps("End it")
    assert "Playing: Boris (host)\n" in group.board.text
    assert old.text.startswith("Boris calls the game off")
    assert stage.query("SELECT status FROM games") == [("live",)]


async def test_a_game_never_expires_but_after_an_idle_day_anyone_may_replace_it(
    stage, group, anna, boris, vera
):
    await group.start_game(anna, boris, dice="MCCCS***")
    await stage.wait(30 * DAY)
    assert (await anna.taps("🍕")).startswith("🍕 Rolled")
    await stage.wait(DAY - 60)
    await boris.taps("Nudge")
    await vera.says("/newgame")
    assert (await vera.taps("End it")).startswith("Only a player")
    await stage.wait(60)
    await vera.taps("End it")
    assert "Playing: Vera (host)\n" in group.board.text


async def test_endgame_asks_first_and_is_for_players_and_admins(stage, group, anna, boris, vera):
    await group.start_game(anna, boris)
    assert (await boris.says("/endgame")).startswith("End the game?")
    await boris.taps("No")
    assert group.mover is anna
    await vera.says("/endgame")
    assert await vera.taps("Yes") == "Only a player or a chat admin can do that"
    group.chat.admins.add(vera.person)
    assert await vera.taps("Yes") == "The game is ended."
    assert not any(message.rows or "🏁" in message.text for message in group.said)
    assert stage.records() == stage.query("SELECT * FROM results") == []


async def test_board_brings_the_board_down(group, anna, boris, vera):
    await group.start_game(anna, boris, dice="MCCCS***")
    old = group.board
    assert await vera.says("/board") == old.text
    assert old.deleted
    await anna.taps("🍕")
    assert "Anna bakes and rolls" in group.last.text


@pytest.mark.parametrize("command", ["/board", "/join", "/leave", "/endgame", "/remove"])
async def test_with_no_game_a_command_says_how_to_start_one(anna, command):
    assert await anna.says(command) == "No game is on. Start one: /newgame"


async def test_the_rules_have_an_example_and_name_the_board_game(anna):
    said = await anna.says("/rules")
    assert "🧀🧀🧀🧂" in said
    assert "unofficial house rules for the board game «Пиццадор»" in said


async def test_start_in_private_explains_the_game_and_offers_a_group(stage, anna):
    alone = anna.in_private
    assert "Bake pizzas" in await alone.says("/start")
    link = f"https://t.me/{stage.telegram.username}?startgroup=play"
    assert alone.place.board.buttons[-1].url == link


async def test_added_to_a_group_it_says_hello_once_with_a_play_button(stage):
    group = stage.group(with_bot=False)
    anya = group.person("Аня", "ru")
    group.chat.add_bot(anya.person)
    await anya.says(f"/start@{stage.telegram.username} play")
    assert [message.text[:15] for message in group.said] == ["🍕 Пицца-марафон"]
    assert await anya.taps("Играть")
    assert "Играют: Аня" in group.board.text


async def test_a_chat_speaks_the_language_of_whoever_first_addresses_it(group, anna):
    await anna.says("/help", anonymous=True)
    await group.person("Аня", "ru").says("/rules")
    assert "Играют: Anna" in await anna.says("/newgame")


async def test_language_changes_the_board_as_well(group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS***")
    board = group.board
    await boris.says("/language")
    assert await boris.taps("Русский") == "Здесь я говорю по-русски."
    assert "Осталось 20 жетонов" in board.text
    assert await boris.taps("🍕") == "It's Anna's turn"
    assert await boris.says("/language EN") == "I speak English here."


@pytest.mark.parametrize("language", LANGUAGES)
async def test_no_menu_has_a_cut_label(stage, group, language):
    def check(change):
        for row in getattr(change, "rows", ()):
            cut.extend(button.text for button in row if not fits(button.text, len(row)))
            seen.update(button.text for button in row)

    cut, seen = [], set()
    stage.telegram.watch(check)
    host, other = group.person("Щ" * 64, language), group.person("W" * 64)
    await host.says("/newgame")
    await other.taps("🙋")
    await host.plays("🧒")
    await host.says("Ж" * 64, reply_to=group.last)
    await host.says("/guests")
    await host.says("/board")
    for label in ("🤖", "⚖️", "⚙️", *["−5"] * 6, *"⏱⏱⏱⏱👥⭐⭐🔄", "⬅️", "▶️"):
        await host.taps(label)
    for command in ("newgame", "endgame", "remove", "settings", "language", "forgetme", "start"):
        await host.says(f"/{command}")
    await host.in_private.says("/start")
    await host.says("/board")
    await stage.wait(200)
    await group.play_on()
    await host.plays("📈")
    await host.says("/newgame")
    await host.taps("📣")
    assert cut == []
    assert len(seen) > 30


async def test_names_stay_text_and_namesakes_are_told_apart(stage, group):
    given = ["<b>Eve</b> & co", "\u202eשרה", "\u3164", "Я" * 64, "Sam", "Sam"]
    await group.start_game(*map(group.person, given), tokens=5)
    await group.play_on()
    for shown in ("<b>Eve</b> & co", "\u2068שרה\u2069", "Player", "Я" * 31 + "…", "Sam", "Sam (2)"):
        assert f" {shown} — " in group.last.text
    assert list(stage.records()[0].players) == given


async def test_a_new_name_is_picked_up_with_the_next_move(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MCCCS***")
    renamed = group.enter(replace(anna.person, name="Annie"))
    await renamed.taps("🍕")
    assert group.board.text.startswith("Annie")
    assert stage.query("SELECT name FROM players") == [("Annie",), ("Boris",)]


async def test_help_shows_what_fits_the_chat_and_folds_the_rest(anna):
    at_hand = []
    for asker in (anna, anna.in_private):
        said = await asker.says("/help")
        assert all(f"/{name} — " in said for name in COMMANDS if name != "start")
        unfolded, _ = asker.place.last.html.split("<blockquote expandable>")
        at_hand.append(" ".join(re.findall(r"(?m)^/(\w+)", unfolded)))
    assert at_hand == [
        "newgame daily board join leave rules top settings",
        "newgame daily rules tutorial stats settings",
    ]


async def test_only_a_game_that_had_begun_is_counted_as_called_off(stage, group, anna, boris):
    await group.start_game(anna, boris, tokens=5, dice=rolls_of(5))
    await take_turns(anna, 5)
    for taps, counted in (("⚖️", 0), ("▶️", 1)):
        await anna.says("/newgame")
        await boris.taps("🙋")
        await anna.plays(taps)
        await anna.says("/endgame")
        await anna.taps("Yes")
        assert stage.query("SELECT count(*) FROM call_offs") == [(counted,)]
