"""Seeded games and positions for the solver's tests and benchmarks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from rules import STANDARD, Dice, Game, Move, Record, Turn
from rules.dice import FACES
from rules.record import Change, End, PlayedTurn, Presence, Step
from rules.strategy.graph import Graph
from rules.strategy.players import choose
from rules.table.seats import Level
from rules.table.shortcuts import offered
from rules.turn import fullest_stop

# A player who answers None has the turn skipped.
Player = Callable[[Game], Move | None]


def position(roll, *, baked="", aside="", scores=(0, 0), left=20, max_salt=STANDARD, **more):
    turn = Turn(max_salt, frozenset(Dice.parse(baked)), Dice.parse(aside))
    return Game(scores, left, turn.roll(Dice.parse(roll)), **more)


def roll_of(luck: Random, count: int) -> Dice:
    return Dice.of(luck.choices(FACES, k=count))


def computer(level: Level) -> Player:
    return lambda game: choose(level, game)


def careless(seed: int) -> Player:
    """Plays any legal move at all."""
    luck = Random(seed)
    return lambda game: luck.choice(list(game.turn.moves()))


def button_moves(turn: Turn) -> set[Move]:
    """The moves that the board's buttons make without the picker."""
    return {*offered(turn), fullest_stop(turn)} - {None}


@cache
def button_graph(max_salt: int) -> Graph:
    return Graph(max_salt, button_moves)


def play(
    game: Game,
    players: Sequence[Player],
    seed: int,
    comings: Mapping[int, tuple[int, Presence]] | None = None,
) -> Record:
    """Play a new game out. `comings` says who comes or goes before which turn."""
    luck, tokens = Random(seed), game.tokens_left
    turns, changes = [], []
    while not game.is_over:
        if comings and game.turns in comings:
            seat, what = comings[game.turns]
            changes.append(Change(game.rolls, seat, what))
            if what is Presence.JOINED:
                game = game.join()
            else:
                game = game.leave(seat) if what is Presence.LEFT else game.come_back(seat)
        game, turn = _play_turn(game, players[game.mover], luck)
        turns.append(turn)
    names = tuple("ABCDEFGH"[: len(game.scores)])
    record = Record(0, game.turn.max_salt, tokens, names, game.scores, tuple(turns))
    return replace(record, changes=tuple(changes), equal_turns=game.equal_turns)


def _play_turn(start: Game, player: Player, luck: Random) -> tuple[Game, PlayedTurn]:
    game, steps, skipped = start, [], False
    while game.turns == start.turns:
        roll = roll_of(luck, game.turn.hand)
        game, move = game.roll(roll), None
        if game.turns == start.turns:
            move = player(game)
            if skipped := move is None:
                move = fullest_stop(game.turn)
            game = game.skip() if skipped else game.play(move)
        steps.append(Step(roll, move.bake, move.keep) if move else Step(roll))
    end = End.STOP if move else End.SKIP if skipped else End.BUST
    taken = game.scores[start.mover] - start.scores[start.mover]
    return game, PlayedTurn(start.mover, end, taken, tuple(steps), skipped)
