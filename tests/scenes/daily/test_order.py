"""The order of the day in private. Unless a scene waits, it is Thursday: 8 pizzas in 2 turns."""

from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.demo.standin import Button
from rules.order import DAY_SECONDS, day_of
from storage import status
from storage.files import open_to_read
from tests.service.faults import AFTER, BEFORE, failing_calls, once
from tests.stage import signed
from tests.stage.orders import (
    FRIDAY,
    MONDAY,
    SATURDAY,
    SUNDAY,
    play_order,
    rolls_of,
    take_turns,
    wait_for,
)


@pytest.fixture
def alone(anna):
    return anna.in_private


async def test_an_order_is_played_on_the_usual_board_and_says_what_a_stop_costs(stage, alone):
    stage.script(rolls_of(4, 4))
    board = await alone.says("/daily")
    assert board.startswith("🧾 Order of the day: bake 8 🍕\nFor ⭐⭐⭐, do it in 2 turns\n")
    assert alone.place.mover is alone
    await alone.taps("🍕")
    assert alone.place.board.text.endswith("Stop now, and more than ⭐⭐ is unlikely.")
    assert alone.place.labels[:3] == [
        "🍕 Bake and risk it 🎲",
        "✋ Bake and take 3 🍕",
        "✏️ Other move",
    ]
    await alone.taps("🍕")
    assert alone.place.board.text.endswith("Stop now, and ⭐⭐⭐ is still in reach.")
    assert await alone.taps("✋") == "You take 4 🍕!"
    assert alone.place.board.text.startswith(
        "🧾 Order of the day: 4 more 🍕\nFor ⭐⭐⭐, do it in this turn\n"
    )
    await alone.taps("🍕")
    assert alone.place.board.text.endswith("Stop now, and you get ⭐⭐ at most.")
    await alone.taps("🍕")
    stop = signed(alone.place.board, "✋")
    assert (stop.text, stop.style) == ("✋ Bake 4 🍕 and fill the order", "success")
    assert "One more?" not in alone.place.board.text
    assert await alone.taps("✋") == "The order is filled! ⭐⭐⭐"
    (result,) = alone.place.said
    assert result.text == (
        "🧾 The order is filled! ⭐⭐⭐\n8 🍕 in 2 turns: 4 + 4\n3 ⭐ this week\n\n"
        "A new order comes at 00:00 UTC\n13 🍕 in 4 turns"
    )
    midnight = (day_of(stage.clock.true_time()) + 1) * DAY_SECONDS
    assert f'<tg-time unix="{midnight}" format="t">' in result.html
    assert (bool(result.photo), alone.place.labels) == (True, ["📣 Share"])


@pytest.mark.parametrize(
    ("turns", "lines"),
    [
        ((3, 3, 2), "🧾 The order is filled! ⭐⭐\n8 🍕 in 3 turns: 3 + 3 + 2\n2 ⭐"),
        ((3, 0, 4), "🧾 The order is not filled. ⭐ for the effort!\n7 of 8 🍕: 3 + 🔥 + 4\n1 ⭐"),
        ((0, 0), "0 of 8 🍕: 🔥 + 🔥\nEven five in a turn would not be enough now.\n"),
        ((0, 5, 5), "8 🍕 in 3 turns: 🔥 + 5 + 3\n"),
    ],
)
async def test_a_lesser_result_has_no_picture_and_no_screen_names_tokens(anna, turns, lines):
    film = anna.in_private.place.film()
    alone = await play_order(anna, *turns)
    assert lines in alone.place.last.text
    assert not alone.place.last.photo
    assert {frame.text[0] for frame in film} == {"🧾"}
    words = [text for frame in film for text in (frame.text, *(b.text for b in frame.buttons))]
    assert [text for text in words if "token" in text or "💡" in text] == []


async def test_a_bust_holds_the_board_and_then_only_a_five_will_do(stage, alone):
    film = alone.place.film()
    await play_order(alone, 3, 0)
    assert "🔥 Anna goes bust!\n🎲 🍄🍄🍄🍄🍄🍄🍄" in film[-2].text
    assert "\nFor ⭐⭐ it takes 5 🍕 in one turn\n" in alone.place.board.text


async def test_the_picker_works_on_an_order(stage, alone):
    stage.script("MCCCS***")
    await alone.says("/daily")
    assert await alone.plays("✏️ 🧀🧀🧀🧂 🍄") == "To keep: 🍄"
    assert alone.place.board.text.startswith("🧾")
    assert (await alone.taps("Roll")).startswith("🍕 Rolled: ")


async def test_only_a_first_order_explains_itself_and_offers_the_tutorial(stage, alone):
    stage.script(rolls_of(4, 4))
    assert "You get one try a day. Four matching dice" in await alone.says("/daily")
    board = alone.place.board
    await alone.taps("🎓")
    assert "🎓" in alone.place.last.text
    await alone.says("/daily")
    assert board.deleted
    await take_turns(alone, 4, 4)
    await wait_for(stage, FRIDAY)
    assert "one try" not in await alone.says("/daily")
    assert signed(alone.place.board, "🎓") is None


async def test_everybody_has_their_own_dice(anna, boris):
    rolls = [(await each.in_private.says("/daily")).split("🎲")[1] for each in (anna, boris)]
    assert rolls[0] != rolls[1]


async def test_nothing_gives_a_second_try(stage, alone):
    stage.script(rolls_of(0, 0))
    await alone.says("/daily")
    first_move = alone.place.board.buttons[0]
    await take_turns(alone, 0)
    second_turn = alone.place.board.text
    assert await alone.presses(first_move) == "New roll: 🍄🍄🍄🍄🧀🌭🍅🌶️"
    assert "No game is on" in await alone.says("/endgame")
    day = day_of(stage.clock.true_time())
    for action in ("leave", "join", "skip", "hint", "start:0"):
        assert await alone.presses(f"o:{day}:3:{action}") == "That is an old button"
    await stage.kill()
    await stage.start()
    assert await alone.says("/start daily") == second_turn
    await take_turns(alone, 0)
    result = alone.place.last.text
    assert await alone.presses(first_move) == "This order is finished. See you tomorrow!"
    assert await alone.says("/daily") == result
    assert [each.text for each in alone.place.said if "🧾" in each.text] == [result]


async def test_a_clock_that_steps_back_over_midnight_gives_no_second_try(stage, alone, monkeypatch):
    await alone.says("/daily")
    await wait_for(stage, FRIDAY)
    fridays = await alone.says("/daily")
    monkeypatch.setattr("bot.handlers.daily.day_of", lambda now: day_of(now) - 1)
    assert await alone.says("/daily") == fridays


async def test_forgetme_erases_orders_and_is_the_one_way_to_start_again(stage, alone):
    await play_order(alone, 0, 0)
    await alone.says("/forgetme")
    await alone.taps("Yes")
    assert (stage.query("SELECT * FROM orders"), alone.place.said) == ([], [])
    assert "bake 8 🍕" in await alone.says("/daily")


async def test_an_order_can_be_finished_after_midnight_and_counts_for_its_own_day(stage, alone):
    await play_order(alone, 4)
    await wait_for(stage, FRIDAY, hour=0.1)
    while "🧾 The order is" not in alone.place.last.text:
        await alone.presses(signed(alone.place.board, "✋") or alone.place.board.buttons[0])
    assert "8 🍕" in alone.place.last.text
    assert "A new order" not in alone.place.last.text
    await alone.taps("🧾")
    assert "bake 13 🍕" in alone.place.board.text
    assert len(alone.place.said) == 2


async def test_an_unfinished_order_goes_when_a_newer_one_begins(stage, alone):
    await alone.says("/daily")
    old = alone.place.board
    await wait_for(stage, SATURDAY, hour=6)
    assert "At most one 🧂" in await alone.says("/daily")
    assert alone.place.said == [alone.place.board]
    assert await alone.presses(old.buttons[0], old) == "That is an old order. For today's: /daily"
    assert len(stage.query("SELECT * FROM orders")) == 1


async def test_an_order_lives_beside_a_table_and_takes_none_of_its_settings(stage, alone):
    await alone.says("/newgame")
    await alone.taps("🤖")
    await alone.place.configure(alone, hard=True)
    await alone.taps("▶️")
    table = alone.place.board
    assert "At most one" not in await alone.says("/daily")
    order = alone.place.board
    assert await alone.says("/board") == table.text
    await alone.says("/endgame")
    await alone.taps("Yes")
    assert alone.place.board is order
    assert "Rolled" in await alone.presses(order.buttons[0])


async def test_stats_has_the_stars_and_the_longest_run_and_games_know_nothing(stage, alone):
    await play_order(alone, 4, 4)
    await wait_for(stage, FRIDAY)
    await play_order(alone, 3, 3, 3, 3, 1)
    assert "5 ⭐ this week, 2 days running" in alone.place.last.text
    assert alone.place.last.text.endswith("8 🍕 in 3 turns\nThe hard game, with one 🧂 in a pizza")
    await wait_for(stage, SUNDAY)
    await play_order(alone, 0, 0)
    assert "6 ⭐ this week\n" in alone.place.last.text
    await wait_for(stage, MONDAY)
    await alone.says("/daily")
    assert await alone.says("/stats") == (
        "🧾 Orders of the day\nPlayed: 3 · stars: 6 ⭐\nMost days running: 2"
    )
    assert "No game has been finished" in await alone.says("/top")
    with closing(open_to_read(stage.database)) as db:
        known = status.read(db, stage.clock.true_time())
    assert (known.finished_orders, known.live_games, known.finished_games) == (3, 0, 0)
    assert stage.records() == []


async def test_share_carries_the_result_and_the_link_to_play(stage, alone):
    await play_order(alone, 3, 0, 5)
    link = urlsplit(signed(alone.place.last, "📣").url)
    assert (link.netloc, link.path) == ("t.me", "/share/url")
    assert parse_qs(link.query) == {
        "url": [f"https://t.me/{stage.telegram.username}?start=daily"],
        "text": ["🧾 Thursday's order ⭐⭐\n8 🍕 in 3 turns: 3 + 🔥 + 5"],
    }


async def test_a_board_that_is_a_roll_ahead_after_a_restore_is_redrawn(stage, alone):
    await alone.says("/daily")
    board, labels = alone.place.board, alone.place.labels
    board.rows = ((Button("Ahead", f"o:{day_of(stage.clock.true_time())}:2:stop"),),)
    assert await alone.taps("Ahead") == "That is an old button"
    assert alone.place.labels == labels


async def test_an_order_cannot_be_played_from_a_group(stage, group, anna):
    await anna.in_private.says("/daily")
    board = anna.in_private.place.board
    await anna.says("/daily")
    assert "old order" in await anna.presses(board.buttons[0].data)
    assert board.edits == 0


async def test_a_new_language_reaches_the_board_and_leaves_a_result_alone(stage, alone):
    stage.script(rolls_of(4, 4))
    await alone.says("/daily")
    await alone.says("/language ru")
    assert alone.place.board.text.startswith("🧾 Заказ дня: нужно 8 🍕\nДля ⭐⭐⭐ — за 2 хода")
    await take_turns(alone, 4, 4)
    result = alone.place.board
    await alone.says("/language en")
    assert (alone.place.board, stage.edits_tried(result)) == (result, 0)


async def test_a_newcomer_finds_it_from_the_welcome_the_help_and_an_ending(
    stage, group, anna, boris
):
    alone = anna.in_private
    assert "/daily" in await alone.says("/help")
    await alone.says("/start")
    await alone.taps("🧾")
    assert alone.place.board.text.startswith("🧾 Order of the day")
    await group.start_game(anna, boris, tokens=5, dice=rolls_of(5))
    await take_turns(anna, 5)
    await boris.taps("🧾")
    assert group.board.text.startswith("🧾 Thursday's order")


async def test_the_ending_on_an_inline_card_opens_the_order_in_private(stage, group, anna, boris):
    card = await anna.posts_a_card()
    for each in (anna, boris):
        await each.taps("🙋")
    await group.configure(anna, tokens=5)
    stage.script(rolls_of(5))
    await anna.taps("▶️")
    await take_turns(anna, 5)
    await boris.taps("🧾")
    assert (await boris.follows(boris.last_tap.answer)).startswith("🧾 Order of the day")
    assert group.said == [card]


async def test_a_tap_that_is_refused_or_late_edits_nothing(stage, alone):
    stage.script(rolls_of(4))
    await alone.says("/daily")
    board = alone.place.board
    first_move = board.buttons[0]
    await alone.plays("🍕 ✏️")
    edits = stage.edits_tried(board)
    await alone.taps("Roll")
    await alone.presses(first_move)
    assert stage.edits_tried(board) == edits


async def test_an_ordinary_turn_does_not_hold_the_board(alone):
    film = alone.place.film()
    await play_order(alone, 3)
    assert all(frame.rows for frame in film)


@pytest.mark.may_log("will try again")
async def test_a_board_whose_result_never_came_goes_with_the_next_order(stage, alone):
    stage.script(rolls_of(4, 4))
    await alone.says("/daily")
    await take_turns(alone, 4)
    await alone.plays("🍕 🍕")
    board = alone.place.board
    stage.telegram.hook = failing_calls(lambda call: call.chat and BEFORE)
    await alone.taps("✋")
    await wait_for(stage, FRIDAY)
    await alone.says("/daily")
    stage.telegram.hook = None
    await stage.wait(60)
    assert board.deleted
    assert "bake 13 🍕" in alone.place.board.text


@pytest.mark.may_log("will try again")
async def test_a_tap_on_a_stray_copy_of_the_board_counts_and_deletes_the_copy(stage, alone):
    stage.script(rolls_of(4))
    stage.telegram.hook = once("sendMessage", AFTER)
    await alone.says("/daily")
    await stage.wait(60)
    stray, board = alone.place.said
    before = board.text
    await alone.taps("🍕", stray)
    assert alone.place.said == [board]
    assert board.text != before
