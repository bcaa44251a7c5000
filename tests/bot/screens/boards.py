"""Boards for any position and roll, and the walk that tries all their buttons."""

import random
from dataclasses import replace
from functools import cache, partial
from itertools import combinations_with_replacement

from bot.screens import buttons, codec
from bot.screens.board.frame import Frame
from bot.screens.board.keyboard import keyboard
from bot.screens.texts import texts_for
from bot.screens.view import View
from rules import HARD, STANDARD, Dice, Face, Game, Move, Turn, seeded_roll
from rules.dice import FACES, TOPPINGS
from rules.table.apply import apply
from rules.table.events import Played
from rules.table.refusal import Refusal
from rules.table.seats import Actor, Level, Seat
from rules.table.state import Draft, Options, Table
from storage.players import Player

ROSTER = (Player(1, 101, "Anna"), Player(2, 102, "Boris"))
_FAMILY = ("Аня", "Бабушка", "Миша", "Дедушка")
FIVE = (*(Player(n, 100 + n, name) for n, name in enumerate(_FAMILY, 1)), None)


def table_at(turn, **changes):
    game = Game((0, 0), 20, turn, rolls=1)
    return replace(Table(Options(turn.max_salt, 20), (Seat(), Seat()), 0, game=game), **changes)


def view_of(table, language="en", roster=ROSTER):
    return View(1, table, roster, texts_for(language), partial(buttons.Act, 1, table.rolls))


def _shape(turn):
    """The same for turns that differ only in which topping is which."""
    toppings = sorted((t in turn.baked, turn.aside[t], turn.rolled[t]) for t in TOPPINGS)
    return (*toppings, turn.aside[Face.SALT], turn.rolled[Face.SALT])


@cache
def every_roll(max_salt):
    """One rolled turn of each shape that play can reach, busts left out."""
    seen, waiting, rolls = set(), [Turn(max_salt)], {}
    while waiting:
        turn = waiting.pop()
        for faces in combinations_with_replacement(FACES, turn.hand):
            rolled = turn.roll(Dice.of(faces))
            if rolled.is_bust or rolls.setdefault(_shape(rolled), rolled) is not rolled:
                continue
            for after in map(rolled.play, rolled.moves()):
                if not after.is_over and _shape(after) not in seen:
                    seen.add(_shape(after))
                    waiting.append(after)
    return list(rolls.values())


def allowed_by_the_rules(turn):
    after = map(turn.play, turn.moves())
    return {(each.baked, each.aside) for each in after if not each.is_over}


def reached_by_buttons(turn):
    """Tap every button of every picture that the roll can lead to, and see where rolls start."""
    reached, waiting, seen = set(), [table_at(turn)], set()
    while waiting:
        table = waiting.pop()
        for row in keyboard(view_of(table), Frame()):
            for button in row:
                outcome = apply(table, Actor(0), codec.decode(button.data).action, _salts)
                if isinstance(outcome, Refusal):
                    continue
                played = next((e for e in outcome.events if isinstance(e, Played)), None)
                draft = outcome.table.draft
                key = (frozenset(draft.bakes), draft.picked, draft.picker)
                if played is None and key not in seen:
                    seen.add(key)
                    waiting.append(outcome.table)
                elif played and "🎲" in button.label:
                    after = turn.play(Move(played.step.bake, played.step.keep))
                    reached.add((after.baked, after.aside))
    return reached


def _salts(_, count):
    return Dice.of([Face.SALT] * count)


@cache
def tables_of_five(games):
    """Each board of some seeded games, and its picker before and after a bake."""
    tables = []
    for number in range(games):
        chance, dice = random.Random(number), partial(seeded_roll, b"%d" % number)
        salt, equal = (STANDARD, HARD)[number // 2 % 2], bool(number % 2)
        game = Game.new(5, max_salt=salt, equal_turns=equal).roll(dice(0, 8))
        seats = (*[Seat()] * 4, Seat(level=Level.BEGINNER))
        table = Table(Options(salt, equal_turns=equal), seats, 0, game=game)
        while not table.is_closed:
            if not table.computer:
                tables += [table, *_pickers(table)]
            view = view_of(table, roster=FIVE)
            shown = [button for row in keyboard(view, Frame()) for button in row]
            stops = view.stakes and view.stakes.tokens >= 2 and chance.random() < 0.4
            tapped = next(each for each in shown if "✋" in each.label) if stops else shown[0]
            table = apply(table, Actor(table.mover), codec.decode(tapped.data).action, dice).table
    return tables


def _pickers(table):
    turn = table.running.turn
    bakes = [(), *((pizza,) for pizza in turn.recipes()[:1] if len(turn.baked) < 4)]
    return [replace(table, draft=Draft(each, picker=True)) for each in bakes]
