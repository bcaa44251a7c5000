"""However much there is to tell, the ending can be sent, and its winner is on the screen."""

import io
from dataclasses import replace
from itertools import product

import pytest
from PIL import Image

from bot.screens.ending import ending
from bot.screens.heights import VISIBLE, height
from bot.screens.texts import LANGUAGES
from rules import Dice, Game, Turn
from rules.record import End
from rules.table.events import TurnEnded
from rules.table.results import Badge
from rules.table.seats import Level, Seat
from rules.table.state import Table
from storage.players import Player
from tests.bot.screens.boards import view_of

BUBBLE_WIDTH = 288
FAMILY = ("Аня", "Бабушка", "Миша", "Дедушка", "Папа", "Мама", "Оля", "Костя")
FANCY = tuple(chr(ord("𝓐") + seat) * 32 for seat in range(8))


def ended(names, language="ru", *, badges=0, rounds=4, tie=False):
    """The first seat wins, unless all tie. Each seat gets all its badges before the next."""
    seats = range(len(names))
    log = [
        TurnEnded(turn, seat, End.STOP, 3, 3, frozenset(Dice.parse("MCS")), Dice.parse("SSSS"))
        for turn, (_, seat) in enumerate(product(range(rounds), seats))
    ]
    game = Game(tuple(12 if tie else 12 - seat for seat in seats), 0, Turn())
    table = replace(Table(seats=(Seat(),) * len(names), game=game), last_turn=log[-1])
    roster = [Player(seat, seat, name) for seat, name in enumerate(names)]
    earned = list(product(seats, Badge))[:badges]
    return ending(view_of(table, language, roster), log, earned, [1] * len(names))


def picture_height(screen):
    width, tall = Image.open(io.BytesIO(screen.photo)).size
    return tall * BUBBLE_WIDTH / width


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_ending_is_seen_whole_and_is_short_enough_to_send(language):
    for names, seats, badges, rounds, tie in product(
        (FAMILY, FANCY), (2, 5, 8), (0, 6, 48), (4, 300), (False, True)
    ):
        screen = ended(names[:seats], language, badges=badges, rounds=rounds, tie=tie)
        assert height(screen) + (picture_height(screen) if screen.photo else 0) <= VISIBLE
        assert screen.length <= (1024 if screen.photo else 4096)
        title = screen.text.split("\n")[0]
        assert title.startswith("🏁")
        unnamed = sum(name not in title for name in names[: seats if tie else 1])
        assert unnamed == 0 or (names is FANCY and title.endswith(f" +{unnamed}!"))


def test_an_ordinary_ending_gives_up_no_words():
    screen = ended(FAMILY[:2], "en", badges=1)
    assert screen.photo
    assert all(part in screen.body for part in ("orders pizza", "five pizzas", "Аня: 3 3"))
    assert "\n\n" in ended(FAMILY[:2], "en").body


def test_badges_give_up_their_words_before_the_picture_or_a_score_goes():
    screen = ended(FAMILY[:3], "en", badges=7)
    assert screen.photo
    assert "New badges: Аня 🖐⚡🚀🥗🧯🎩 · Бабушка 🖐" in screen.text.replace("\xa0", " ")
    assert "Миша — 10" in screen.text


def test_a_full_table_of_ordinary_names_keeps_every_score():
    screen = ended(FAMILY, badges=48)
    assert all(f"{name} — {12 - seat}" in screen.text for seat, name in enumerate(FAMILY))


@pytest.mark.parametrize(("scores", "is_offered"), [((11, 9), True), ((10, 10), False)])
def test_the_next_level_is_offered_after_a_win_and_not_after_a_tie(scores, is_offered):
    last = TurnEnded(0, 0, End.STOP, 3, 3, frozenset(Dice.parse("MCS")), Dice.parse("SSSS"))
    seats = (Seat(), Seat(level=Level.BEGINNER))
    table = Table(seats=seats, game=Game(scores, 0, Turn()), last_turn=last)
    screen = ending(view_of(table, roster=[Player(1, 1, "Anna"), None]), [last], [], [0, 0])
    assert ("Next level" in str(screen.rows)) == is_offered
