"""The order of the day: the stars that it gives, and what a huge scoreboard costs."""

import time
from collections import Counter
from contextlib import closing
from random import Random
from statistics import mean, median

from bot.delivery import roles
from bot.screens.daily import order as screens
from bot.screens.daily.words import name_of_order
from bot.screens.texts import texts_for
from rules import Dice
from rules.dice import FACES
from rules.order import WEEK_DAYS, Order, day_of, monday_of
from rules.table import actions
from rules.table.race import USUAL_TURN
from rules.table.shortcuts import offered
from rules.table.stakes import stakes
from storage import chats, messages, orders, players, scoreboards, status
from storage.files import open_to_write
from storage.players import Player
from tests.bench.strategy.report import heading, judge, show
from tests.service.faults import writes
from tests.stage import Stage, plain_move
from tests.stage.orders import rolls_of

ORDERS = 1000
# The mean stars that the orders were chosen for, from Monday on, and how near a run must come.
DESIGNED, NEAR = (2.3, 2.3, 2.5, 2.0, 2.2, 2.2, 1.9), 0.1
PEOPLE, DAYS, DRAWS = 2000, 365, 20
RESULTS, GAME_TAPS, SECONDS_A_TAP = 100, 12, 5
ENGLISH = texts_for("en")


async def stars(_):
    heading(f"Stars in {ORDERS:,} seeded orders a weekday, played by the top button")
    met = []
    for day, designed in enumerate(DESIGNED, monday_of(20_000)):
        obeying, safe = (
            [_play(day, stops, luck).stars for _ in range(ORDERS)]
            for stops, luck in ((_board_says_stop, Random(day)), (_is_a_usual_turn, Random(day)))
        )
        shares = " ".join(f"{Counter(obeying)[n] / ORDERS:.0%}" for n in (3, 2, 1))
        figure = f"{shares}, mean {mean(obeying):.2f}; playing safe {mean(safe):.2f}"
        is_met = mean(obeying) > mean(safe) and abs(mean(obeying) - designed) <= NEAR
        met.append(judge(name_of_order(day, ENGLISH), figure, f"near {designed}", is_met))
    return met


def _play(day, stops, luck):
    def dice(_, count):
        return Dice.of(luck.choices(FACES, k=count))

    order = Order.begin(day, dice)
    while not order.is_closed:
        game = order.table.running
        is_stop = stakes(game) and stops(order)
        action = actions.Stop() if is_stop else actions.Play(offered(game.turn)[0])
        order, _ = order.play(action, dice, quoted=game.rolls)
    return order


def _is_a_usual_turn(order):
    return stakes(order.table.running).tokens >= min(order.left, USUAL_TURN[order.goal.max_salt])


def _board_says_stop(order):
    """This player reads only the board: a green button first, and then its last line."""
    view = screens.view_of(order, Player(1, 1, "Anna"), ENGLISH)
    board = screens.board(order, view, is_first=False)
    if green := [each.label for row in board.rows for each in row if each.style == "success"]:
        return "✋" in green[0]
    return board.text.endswith(("is still in reach.", "sure to burn."))


async def scoreboard(folder):
    heading(f"{PEOPLE:,} people on one scoreboard, each with an order on every day of a year")
    async with Stage(folder, pace=20) as stage:
        await stage.wait(2 * 24 * 3600)  # until Sunday, when the two weeks' sums are the longest
        group = stage.group()
        anna, boris = group.person("Anna"), group.person("Boris")
        await anna.says("/daily")
        await stage.stop()
        met = _fill_and_draw(stage, group)
        await stage.start()
        crowd = [group.person(f"Guest {number}") for number in range(RESULTS)]
        for each in crowd:
            await each.taps("🧾")
        await stage.wait(60)
        return [*met, *await _results_beside_a_game(stage, group, crowd, anna, boris)]


def _fill_and_draw(stage, group):
    now, luck = stage.clock.true_time(), Random(1)
    today = day_of(now)
    samples = [[_play(day, _is_a_usual_turn, luck) for _ in range(50)] for day in range(WEEK_DAYS)]
    with closing(open_to_write(stage.database)) as db:
        chat = chats.find(db, group.chat.id)
        db.execute("BEGIN")
        people = [players.person(db, number, f"Name {number}") for number in range(1, PEOPLE + 1)]
        for person in people:
            scoreboards.join(db, chat, person)
        before = status.size(db)
        for day in range(today - DAYS + 1, today + 1):  # in the order in which they would be played
            begun = Order.begin(day, lambda *_: Dice.parse("MMCCSSTP"))
            for person in people:
                played = luck.choice(samples[day % WEEK_DAYS])
                orders.begin(db, person, begun, bytes(32))
                orders.save(db, person, Order(day, played.turns, played.table), day)
        messages.redraw(db, messages.daily(db, chat).key)
        db.execute("COMMIT")
        size, seconds = (status.size(db) - before) / (PEOPLE * DAYS), []
        for _ in range(DRAWS):
            began = time.perf_counter()
            (drawn,) = roles.draw_what_is_behind(db, group.chat.id, roles.Moment(now, "bot", True))
            seconds.append(time.perf_counter() - began)
        assert "🏆" in drawn.screen.text, drawn.screen.text
    figure = f"{median(seconds) * 1e3:.1f} ms, worst of {DRAWS} {max(seconds) * 1e3:.1f} ms"
    return [
        judge("a finished order", f"{size:.0f} bytes", "at most 200", size <= 200),
        judge("drawing the scoreboard", figure, "under 50 ms", median(seconds) < 0.05),
    ]


async def _results_beside_a_game(stage, group, crowd, anna, boris):
    """The same minute of play twice, on the tests' clock. In the second, results pour in."""
    last_taps = []
    for each in crowd:  # Sunday's order is lost after two busts, and the second is left for later
        alone = each.in_private
        stage.script(rolls_of(0) + " MMMMCSTP")
        await alone.says("/daily")
        await alone.taps("🍕")
        await stage.wait(3)
        last_taps.append(alone)
    quiet = await _minute_of_play(stage, stage.group(), anna, boris, [])
    calls = len(writes(stage, group))
    busy = await _minute_of_play(stage, group, anna, boris, last_taps)
    await stage.wait(30)
    with closing(open_to_write(stage.database)) as db:
        known = status.read(db, stage.clock.true_time())
    assert known.finished_orders == PEOPLE * DAYS + RESULTS
    floods = sum(call.status == 429 for call in stage.telegram.calls)
    edits = [call for call in writes(stage, group)[calls:] if "🧾" in call.params.get("text", "")]
    show(f"calls that {RESULTS} results in a minute cost the group", str(len(edits)))
    figure = f"{max(busy):.1f} s, against {max(quiet):.1f} s without them"
    return [
        judge("429s", str(floods), "none", not floods),
        judge(
            "the game's longest wait for its board", figure, "no longer", max(busy) <= max(quiet)
        ),
    ]


async def _minute_of_play(stage, group, anna, boris, last_taps):
    """Returns the seconds from each tap to the board that shows it."""
    anna, boris, clock = anna.within(group), boris.within(group), stage.clock
    await anna.says("/newgame")
    await boris.taps("🙋")
    await stage.wait(60)
    stage.script("MMMMCCCC")
    await anna.taps("▶️")
    await stage.wait(60)
    began, waits, tenths = clock.tick(), [], 10 * GAME_TAPS * SECONDS_A_TAP
    tapped_at = tapped = None
    for tenth in range(tenths):
        board = next(each for each in reversed(group.said) if not each.text.startswith("🧾"))
        if tapped and board.mentions and board.rows != tapped:
            waits.append(round(clock.tick() - tapped_at, 1))
            tapped = None
        if tenth % (10 * SECONDS_A_TAP) == 0 and not tapped:
            tapped_at, tapped, button = clock.tick(), board.rows, plain_move(board)
            stage.script("MMMMCCCC" if "✋" in button.text else "SSSSTP")
            await group.enter(board.mentions[0]).presses(button, board)
        if last_taps and tenth % (tenths // RESULTS) == 0:
            stage.script("MMMMMMM MMCCSSTP")
            await last_taps.pop().taps("🍕")
        await stage.wait(began + (tenth + 1) / 10 - clock.tick())
    return waits
