"""Hints, computer players and the review, with the real solver in its process."""

import asyncio
import re
from unittest.mock import AsyncMock

import pytest

from bot.handlers import advice
from bot.solver import Unavailable
from rules import replay
from rules.strategy.players import choose
from tests.scenes.test_guests import seat_guest
from tests.service.faults import BEFORE, failing_calls
from tests.stage import Stage


async def test_a_hint_is_a_private_alert_for_the_player_to_move(stage, group, anna, boris):
    await group.start_game(anna, boris, tokens=5, dice="MMMMCCCC MMMMCCCC MMMMCSTP")
    for player in (anna, boris):
        await player.taps("✋")
    assert await boris.taps("💡") == "It's Anna's turn"
    hint = await anna.taps("💡")
    assert hint.startswith(
        "💡 The best button:\n✋ Bake: 1 token, end the game\n\nChance to win: 100%\n"
    )
    assert re.search(r"Stopping: 100% · rolling on: >?\d\d%", hint)
    assert anna.last_tap.answer.alert
    assert await anna.taps("💡") == hint
    assert group.board.edits == 0


async def test_with_three_players_a_hint_is_shown_as_an_estimate(group, anna, boris, vera):
    await group.start_game(anna, boris, vera, tokens=5)
    assert "Chance to win: ≈" in await anna.taps("💡")


async def test_if_the_solver_takes_too_long_a_hint_says_so(stage, group, anna, boris, monkeypatch):
    monkeypatch.setattr(advice, "ALERT_PATIENCE", 0)
    monkeypatch.setattr(stage.app.solver, "advise", lambda *_: asyncio.Event().wait())
    await group.start_game(anna, boris)
    assert "too busy" in await anna.taps("💡")


async def test_one_person_plays_a_computer_in_private_and_sees_what_it_did(stage, anna):
    anna = anna.in_private
    await anna.says("/newgame")
    assert await anna.taps("🤖") == "🤖\xa0Cook is in!"
    await anna.place.configure(anna, tokens=10)
    film = anna.place.film()
    await anna.taps("▶️")
    await anna.place.play_on()
    (record,) = stage.records()
    assert record.seats == ("person", "computer:steady")
    assert replay(record).is_over
    assert any(re.search("🤖\xa0Cook (takes|goes bust).*\n\n👉 Anna", each.text) for each in film)


async def test_a_computer_changes_level_and_can_be_removed(group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    for label in ("🤖", "🤖", "⚙️", "Line-up"):
        await boris.taps(label)
    assert {"❌ Cook", "❌ Cook (2)"} <= set(group.labels)
    assert await boris.taps("⭐") == "Level: Chef"
    await boris.taps("❌ Cook")
    assert "Playing: Anna (host), Boris, 🤖\xa0Chef\n" in group.board.text


async def test_computers_wait_while_no_person_is_present(tmp_path):
    async with Stage(tmp_path, think=2) as stage:
        group = stage.group()
        anna = group.person("Anna")
        await anna.says("/newgame")
        for label in ("🤖", "🤖", "▶️"):
            await anna.taps(label)
        await anna.says("/leave")
        await stage.wait(3600)
        assert "needs another player" in group.board.text
        await anna.taps("🙋")
        assert group.labels == ["⏳ Thinking…"]
        await stage.wait(4)
        assert group.mover is anna


async def test_the_review_is_a_chart_and_each_player_hears_their_own_account(
    group, anna, boris, vera
):
    await group.start_game(anna, boris, tokens=8)
    await group.play_on()
    ending = group.board
    await vera.taps("Review")
    assert group.last.photo.startswith(b"\x89PNG")
    assert "<" not in group.last.text
    assert "🔴\xa0Anna  🔵\xa0Boris" in group.last.text
    assert "The turning point is shaded" in group.last.text
    assert await vera.taps("🍀") == "That is for those who played this game"
    assert await anna.presses(f"luck:{group.game_id}:1") == "That is somebody else's guest"
    for player in (anna, boris):
        assert (await player.taps("🍀")).startswith("The dice were")
        assert player.last_tap.answer.alert
    assert await anna.taps("Review", ending) == "The review has been asked for: see below"
    assert len(group.said) == 2
    assert group.stage.edits_tried(ending) == 0
    await group.stage.wait(advice.REVIEW_AGAIN_AFTER)
    assert await anna.taps("Review", ending) == "Drawing the chart…"


async def test_a_review_that_failed_can_be_asked_for_again(stage, group, anna, boris, monkeypatch):
    async def fail(*_):
        raise Unavailable("the solver has stopped")

    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    with monkeypatch.context() as patch:
        patch.setattr(stage.app.solver, "review", fail)
        await anna.taps("📈")
    assert group.last.text.startswith("The review did not come out")
    await anna.taps("📈")
    assert group.last.photo.startswith(b"\x89PNG")


@pytest.fixture
def slow_chart(stage, monkeypatch):
    draw = stage.app.solver.chart

    async def slowly(review):
        await stage.clock.sleep(60)
        return await draw(review)

    monkeypatch.setattr(stage.app.solver, "chart", slowly)


@pytest.mark.usefixtures("slow_chart")
async def test_a_review_leaves_out_a_name_that_was_erased_while_it_was_drawn(
    stage, group, anna, boris
):
    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    await anna.taps("📈")
    await boris.says("/forgetme")
    await boris.taps("Yes")
    await stage.wait(61)
    assert group.last.photo.startswith(b"\x89PNG")
    assert "Anna" in group.last.text
    assert "Boris" not in group.last.text


async def test_caption_and_chart_agree_after_a_player_with_a_guest_was_erased_in_their_turn(
    stage, group, anna, boris, vera, monkeypatch
):
    chart = AsyncMock(wraps=stage.app.solver.chart)
    monkeypatch.setattr(stage.app.solver, "chart", chart)
    await anna.says("/newgame")
    await seat_guest(anna, "Mia")
    for other in (boris, vera):
        await other.taps("🙋")
    await group.configure(anna, tokens=5)
    await anna.taps("▶️")
    await anna.says("/forgetme")
    await anna.taps("Yes")
    await group.play_on()
    await boris.taps("📈")
    (review,) = chart.call_args.args
    assert review.chances[0][1] > 0
    assert {row[1] for row in review.chances[1:]} == {0}
    point = review.turning_point
    before, after = (row[point.seat] for row in review.chances[point.turn : point.turn + 2])
    assert 0 < before < 0.005
    assert f"goes from <1% to {after:.0%}." in group.last.text
    assert (point.turn, point.mover) == (0, None)


@pytest.mark.usefixtures("slow_chart")
async def test_if_the_bot_is_killed_before_the_chart_is_sent_the_next_tap_draws_it(
    stage, group, anna, boris
):
    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    await anna.taps("📈")
    await stage.kill()
    await stage.start()
    assert await anna.taps("📈") == "Drawing the chart…"
    assert group.last.photo.startswith(b"\x89PNG")


@pytest.mark.may_log("will try again")
async def test_if_the_chart_never_arrives_the_next_tap_draws_it(stage, group, anna, boris):
    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    stage.telegram.hook = failing_calls(lambda call: BEFORE if call.method == "sendPhoto" else None)
    await anna.taps("📈")
    await stage.wait(300)
    stage.telegram.hook = None
    assert await anna.taps("📈", group.said[0]) == "Drawing the chart…"
    assert group.last.photo.startswith(b"\x89PNG")


@pytest.mark.usefixtures("slow_chart")
async def test_all_who_ask_while_the_chart_is_drawn_get_one_between_them(stage, group, anna, boris):
    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    for player in (anna, anna, boris):
        await player.taps("📈")
        await stage.wait(1)
    await stage.wait(60)
    assert len(group.said) == 2
    assert group.last.photo.startswith(b"\x89PNG")


@pytest.mark.usefixtures("slow_chart")
async def test_no_review_comes_for_a_private_game_that_was_erased_while_it_was_drawn(stage, anna):
    anna = anna.in_private
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    await anna.place.configure(anna, tokens=5)
    await anna.taps("▶️")
    await anna.place.play_on()
    ending = anna.place.board
    await anna.taps("📈")
    await anna.says("/forgetme")
    await anna.taps("Yes")
    await stage.wait(61)
    assert anna.place.said == [ending]


@pytest.mark.parametrize("is_replaced", [False, True])
async def test_a_move_that_was_thought_of_for_a_game_that_has_ended_is_not_played(
    stage, group, anna, boris, monkeypatch, is_replaced
):
    async def think(level, game):
        await stage.clock.sleep(10)
        return choose(level, game)

    monkeypatch.setattr(stage.app.solver, "choose", think)
    stage.script("MMMMCSTP " * 2)
    await anna.says("/newgame")
    await anna.plays("🤖 ⚙️ 👥 🔄 ▶️")
    await anna.says("/endgame")
    await anna.taps("Yes")
    if is_replaced:
        await anna.says("/newgame")
        await boris.taps("🙋")
        await anna.plays("⚙️ 👥 🔄 ▶️")
        assert group.mover is boris  # in the computer's seat, and with the same dice
    shown = group.last.text
    await stage.wait(11)
    assert group.last.text == shown
