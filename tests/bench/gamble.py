"""Games between players who gamble at three pizzas, unless the forecast has them winning."""

from itertools import product
from random import Random

from rules import Dice, Game
from rules.dice import FACES
from rules.table.race import Prospect, forecast, prospect
from rules.table.shortcuts import offered
from rules.table.stakes import after_stop, stakes
from rules.turn import fullest_stop
from tests.bench.strategy.report import RULE_NAMES, heading, judge, show

GAMES = 1000
BIG_TURNS = 1 / 5


async def gamble(_):
    heading(f"Gambling unless the forecast is a win: {GAMES} seeded games each, by the top button")
    met = []
    for equal_turns, seats in product(RULE_NAMES, (2, 3, 4)):
        luck, new = Random(seats), Game.new(seats, equal_turns=equal_turns)
        winners, turns = zip(*(_play(new, luck) for _ in range(GAMES)), strict=True)
        big = sum(pizzas >= 4 for each in turns for pizzas in each) / sum(map(len, turns))
        ties = sum(len(each) > 1 for each in winners) / GAMES
        wins = (sum((s in each) / len(each) for each in winners) / GAMES for s in range(seats))
        what = f"{seats} players, {RULE_NAMES[equal_turns]}"
        met.append(judge(f"{what}: 4 or 5 pizzas", f"{big:.1%}", "a fifth", big >= BIG_TURNS))
        show(f"{what}: ties", f"{ties:.1%}")
        show(f"{what}: wins by seat", " ".join(f"{share:.0%}" for share in wins))
    return met


def _play(game, luck):
    """The winners, and the pizzas of each turn. Those that burnt do not count."""
    turns = []
    while not game.is_over:
        game = game.roll(Dice.of(luck.choices(FACES, k=game.turn.hand)))
        turn = game.turn
        if not turn.rolled:
            turns.append(0)
            continue
        move = fullest_stop(turn) if _stops(game) else offered(turn)[0]
        if move.stop:
            turns.append(len(turn.baked) + len(move.bake))
        game = game.play(move)
    return game.winners, turns


def _stops(game):
    """On a green ✋; at three pizzas if the forecast is a win; at four unless that surely loses."""
    offer = stakes(game)
    if offer is None or offer.plainly_stop:
        return offer is not None
    pizzas = len(game.turn.baked) + len(fullest_stop(game.turn).bake)
    if pizzas < 4:
        return pizzas == 3 and forecast(game, offer.tokens) == (game.mover,)
    now, then = (prospect(each, game.mover) for each in (game, after_stop(game)))
    return now is Prospect.LOST or then is not Prospect.LOST
