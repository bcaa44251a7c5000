"""How the race for tokens stands: what is certain, and who wins if every turn is a usual one."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from itertools import cycle

from rules.dice import NO_DICE, TOPPINGS, Dice
from rules.game import Game
from rules.turn import HARD, STANDARD, Turn, baking

MOST_A_TURN = len(TOPPINGS)
USUAL_TURN = {STANDARD: 3, HARD: 2}  # pizzas, by variant


class Prospect(Enum):
    """What is left for a player, whatever is rolled and played from now on."""

    LOST = auto()
    TIE_AT_BEST = auto()
    OPEN = auto()
    WON = auto()


def prospect(game: Game, seat: int) -> Prospect:
    """Whoever is away may come back, and so still counts as a rival."""
    own = game.scores[seat]
    rivals = {other: score for other, score in enumerate(game.scores) if other != seat}
    if all(own > score + _most_to_gain(game, other) for other, score in rivals.items()):
        return Prospect.WON
    lead = own + _most_to_gain(game, seat) - max(rivals.values())
    if lead == 0:
        return Prospect.TIE_AT_BEST
    return Prospect.OPEN if lead > 0 else Prospect.LOST


def needed_to_tie(game: Game) -> int:
    """How many tokens the mover lacks to draw level with the best of the others."""
    others = (score for seat, score in enumerate(game.scores) if seat != game.mover)
    return max(others) - game.scores[game.mover]


def forecast(game: Game, tokens: int) -> tuple[int, ...]:
    """The winners if the mover takes `tokens`, and every later turn is a usual one."""
    scores, left, last = list(game.scores), max(0, game.tokens_left - tokens), game.mover
    scores[last] += tokens
    usual, seats = USUAL_TURN[game.turn.max_salt], len(scores)
    for seat in cycle(sorted(game.present, key=lambda each: (each - game.mover - 1) % seats)):
        same_round = (seat - game.starter) % seats > (last - game.starter) % seats
        if not left and not (game.equal_turns and same_round):
            break
        scores[seat] += usual if game.equal_turns else min(usual, left)
        left, last = max(0, left - usual), seat
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


@lru_cache(maxsize=1024)
def most_pizzas(turn: Turn) -> int:
    """What this turn comes to with the luckiest dice. Dice set aside can put five out of reach."""
    if turn.is_over:
        return len(turn.baked)
    onward: Iterator[Turn]
    if turn.rolled:
        onward = map(turn.play, turn.moves())
    else:  # no roll is luckier than all of one topping
        rolls = (turn.roll(Dice.of([topping] * turn.hand)) for topping in TOPPINGS)
        baked = (baking(rolled, pizza) for rolled in rolls for pizza in rolled.recipes())
        onward = (replace(each, rolled=NO_DICE) for each in baked)
    most = 0
    for after in onward:
        most = max(most, most_pizzas(after))
        if most == MOST_A_TURN:
            break
    return most


def _most_to_gain(game: Game, seat: int) -> int:
    if not game.equal_turns:
        return game.tokens_left
    if game.tokens_left:  # all but one token, and then a full turn, which the pool does not cap
        return game.tokens_left - 1 + MOST_A_TURN
    if game.is_over:
        return 0
    if seat == game.mover:
        return most_pizzas(game.turn)
    all_back = replace(game, due=game.mover, away=frozenset())
    return MOST_A_TURN if seat in all_back.still_due else 0
