import random
from functools import cache, partial

import pytest

from bot.screens.daily import order as screens
from bot.screens.daily.scoreboard import scoreboard
from bot.screens.heights import is_seen_whole
from bot.screens.texts import LANGUAGES, texts_for
from bot.screens.widths import fits
from rules import seeded_roll
from rules.order import Order
from rules.table import actions
from rules.table.shortcuts import offered
from rules.table.stakes import stakes
from storage.players import Player
from storage.scoreboards import Standing

PERSON = Player(1, 1, "Александра")
SATURDAY, WEDNESDAY = 2, 6


@cache
def orders():
    """Every state of a few orders of each weekday, with the picker closed and open."""
    rng, states = random.Random(1), []
    for day in range(21):
        dice = partial(seeded_roll, b"%d" % day)
        states.append(order := Order.begin(day, dice))
        while not order.is_closed:
            game = order.table.running
            states.append(order.play(actions.Picker(open=True), dice, quoted=game.rolls)[0])
            choice = stakes(game)
            stops = choice and (choice.ends_game or choice.tokens >= rng.choice((3, 4)))
            action = actions.Stop() if stops else actions.Play(offered(game.turn)[0])
            states.append(order := order.play(action, dice, quoted=game.rolls)[0])
    return states


def has_no_cut_label(screen):
    return all(fits(each.label, len(row)) for row in screen.rows for each in row)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_of_an_order_starts_with_its_sign_and_fits_a_small_phone(language):
    t = texts_for(language)
    for order in orders():
        if order.is_closed:
            screen = screens.result(order, screens.Around(21, 365, True, order.day, "bot"), t)
        else:
            screen = screens.board(order, screens.view_of(order, PERSON, t), is_first=True)
        assert screen.text.startswith("🧾")
        assert is_seen_whole(screen, 96 * bool(screen.photo)), screen.text
        assert has_no_cut_label(screen), screen.rows


def crowd(size, name):
    return [
        Standing(Player(n, n, f"{name} {n}"), 1 + n % 3, (3, 0, 3, 3, 4), 21 - n % 20, 21)
        for n in range(size)
    ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("day", [SATURDAY, WEDNESDAY])
@pytest.mark.parametrize("name", ["Аня", "Ш" * 40])
def test_a_scoreboard_fits_a_small_phone_with_any_number_of_players(language, day, name):
    for size in (0, 1, 7, 300):
        screen = scoreboard(day, crowd(size, name), [], "bot", texts_for(language))
        assert is_seen_whole(screen), screen.text
        assert has_no_cut_label(screen)


def test_a_crowded_scoreboard_shows_the_best_few_and_counts_the_rest():
    heading, _, *rest = scoreboard(0, crowd(300, "Ann"), [], "bot", texts_for("en")).text.split(
        "\n"
    )
    rows = rest[: rest.index("") - 1]
    assert heading == "🧾 Thursday's order: 8 🍕 in 2 turns"
    assert {row.split()[0] for row in rows} == {"⭐⭐⭐"}
    assert rest[len(rows)] == f"and {300 - len(rows)} more"


def test_fewer_turns_rank_higher_among_filled_orders_and_more_pizzas_among_the_others():
    turns = {
        "A": (1, (0, 0, 0)),
        "B": (1, (3, 0, 3, 3)),
        "C": (3, (4, 3, 3, 3)),
        "D": (3, (5, 5, 3)),
    }
    people = [Standing(Player(n, n, k), *turns[k], 3, 0) for n, k in enumerate(turns)]
    rows = scoreboard(1, people, [], "bot", texts_for("en")).text.split("\n")[2:6]
    assert [row.split()[1] for row in rows] == ["D:", "C:", "B:", "A:"]


def test_a_hard_day_is_named():
    assert "The hard game" in scoreboard(SATURDAY, [], [], "bot", texts_for("en")).text


def test_only_sunday_is_called_the_last_of_the_week():
    boards = (scoreboard(day, [], [], "bot", texts_for("en")).text for day in range(7))
    assert [text.split("'")[0] for text in boards if "The last order" in text] == ["🧾 Sunday"]
