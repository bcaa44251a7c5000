"""Play a record again through the rules, and say what differs first."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.dice import fingerprint, seeded_roll
from rules.game import Game
from rules.move import Move
from rules.record import Change, End, PlayedTurn, Presence, Record, Step
from rules.turn import fullest_stop


class Mismatch(ValueError):
    """The record disagrees with the rules, its seed or itself."""


@dataclass(frozen=True, slots=True)
class Moment:
    """One roll of a replayed game.

    `before` waits for the roll, and `after` follows the move. `move` is None for a bust, and for
    a skip that scored nothing. A player who came or went shows as a gap between two moments.
    The last `after` is the finished game, even where it took somebody's leaving to end it.
    """

    before: Game
    step: Step
    move: Move | None
    skipped: bool
    after: Game


def replay(record: Record) -> Game:
    """The finished game that the record describes. Raises `Mismatch` if there is none."""
    return deque(moments(record), maxlen=1)[0].after


def moments(record: Record) -> Iterator[Moment]:
    """Every roll of the record in order, each checked before it is given out."""
    place = "the set-up"
    try:
        game = _opening(record)
        changes = deque(record.changes)
        for number, turn in enumerate(record.turns, 1):
            place = f"turn {number}"
            _require(bool(turn.steps), "it has no roll")
            for index, step in enumerate(turn.steps, 1):
                place = f"turn {number}, roll {index}"
                game = _catch_up(game, changes)
                _require(not game.is_over, "the game is already over")
                _require(game.mover == turn.player, f"player {game.mover} is to move")
                _check_dice(record, game, step)
                last = index == len(turn.steps)
                moment = _play(game, turn, step, last, changes)
                if last and number == len(record.turns) and not moment.after.is_over:
                    place = "the end"
                    moment = replace(moment, after=_catch_up(moment.after, changes))
                game = moment.after
                yield moment
        place = "the end"
        _require(not game.is_last_round, f"player {game.mover} is still due a turn")
        _require(game.is_over, f"{game.tokens_left} tokens are still left")
        _require(not changes, "a change of players lies outside the game")
        _require(game.scores == record.scores, f"the scores come to {list(game.scores)}")
    except ValueError as error:
        raise Mismatch(f"{place}: {error}") from None


def _opening(record: Record) -> Game:
    _require(bool(record.turns), "there are no turns")
    _require(len(record.players) == len(record.scores), "players and scores differ in number")
    if record.seed_sha256 is not None:
        honest = record.seed is not None and fingerprint(record.seed) == record.seed_sha256.lower()
        _require(honest, "seed_sha256 is not the hash of the seed")
    late = sum(change.what is Presence.JOINED for change in record.changes)
    return Game.new(
        len(record.players) - late,
        tokens=record.tokens,
        max_salt=record.max_salt,
        first=record.turns[0].player,
        equal_turns=record.equal_turns,
    )


def _check_dice(record: Record, game: Game, step: Step) -> None:
    if record.seed is not None:
        fair = seeded_roll(record.seed, game.rolls, game.turn.hand)
        _require(step.roll == fair, f"the seed gives {fair}, the record has {step.roll}")


def _play(before: Game, turn: PlayedTurn, step: Step, last: bool, changes: deque[Change]) -> Moment:
    game = before.roll(step.roll)
    rolled = before.turn.roll(step.roll)
    move: Move | None = None
    skipped = last and (turn.skipped or turn.end is End.SKIP)
    if rolled.is_bust:
        _require(last and turn.end is End.BUST and not skipped, "this roll is a bust")
    elif skipped:
        move = fullest_stop(rolled)
        _require(turn.end is (End.STOP if move else End.SKIP), "a skip would end otherwise")
        game = _catch_up(game, changes, during_skip=True)
        game = game if game.turns > before.turns else game.skip()
    else:
        _require(not last or turn.end is End.STOP, "this roll is no bust")
        move = Move(step.bake, step.keep, stop=last)
        game = _catch_up(game, changes).play(move)
        _require(last or game.turns == before.turns, "the fifth pizza ends the turn")
    if move is None or skipped:
        _require(
            step == Step(step.roll, tuple(move.bake if move else ())), "it allows no such move"
        )
    if last:
        taken = game.scores[turn.player] - before.scores[turn.player]
        _require(taken == turn.tokens, f"the turn takes {taken} tokens, not {turn.tokens}")
    return Moment(before, step, move, skipped, game)


def _catch_up(game: Game, changes: deque[Change], *, during_skip: bool = False) -> Game:
    """Apply the comings and goings that are due. Only in a skip may one of them end the turn."""
    turns = game.turns
    while changes and changes[0].rolls == game.rolls and game.turns == turns:
        change = changes.popleft()
        if change.what is Presence.JOINED:
            _require(change.player == len(game.scores), "a late player takes the last seat")
            game = game.join()
        elif change.what is Presence.LEFT:
            game = game.leave(change.player)
        else:
            game = game.come_back(change.player)
    _require(during_skip or game.turns == turns, "its player has left")
    return game


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)
