"""`pizza-marathon odds`: the moves of a position, ranked by the chance of winning."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace

from bot.cli.command import Failure
from rules.dice import TOPPINGS, Dice, Face
from rules.game import MAX_PLAYERS, MAX_TOKENS, MIN_PLAYERS, Game
from rules.move import Move
from rules.strategy.values import Option
from rules.table.shortcuts import offered
from rules.turn import DICE_COUNT, HARD, STANDARD, VARIANTS, Turn

SUMMARY = "rank the moves of a position"
DETAILS = """\
Rank the moves for a roll by the mover's chance of winning the game, where a tie counts as a
share. The chances are exact for two players, and an estimate for three to eight. A move
that has no button of its own on the board is made in the picker.

Write dice as emoji, or as letters in either case:
M mushroom, C cheese, S sausage, T tomato, P pepper, * salt."""
EXAMPLE = "pizza-marathon odds --baked=C --aside='MS**' --roll=CCP --tokens-left=8 --scores=6,6"

# The status that argparse gives to other bad arguments.
IMPOSSIBLE = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--roll", required=True, metavar="DICE", help="the dice just rolled")
    add("--aside", default="", metavar="DICE", help="the dice set aside earlier in this turn")
    add("--baked", default="", metavar="DICE", help="the toppings baked in this turn, a die each")
    add("--tokens-left", required=True, type=int, metavar="N", help="the tokens in the pool")
    add("--scores", required=True, metavar="N,N", help="in turn order, the mover's first")
    add("--max-salt", default=STANDARD, type=int, metavar="N", help="3 (default), or 1 for hard")
    add(
        "--equal-turns",
        type=int,
        metavar="PLACE",
        help="for a game with equal turns: the mover's place in the round, the starter's being 1",
    )
    add("--json", action="store_true", help="print one JSON object instead of a table")


def run(args: argparse.Namespace) -> int:
    game = _game(args)

    from rules.strategy.advice import after_bust, ranking
    from rules.strategy.outlook import is_exact

    options = ranking(game)
    win = options[0].win if options else after_bust(game)
    if args.json:
        moves = [_option_to_json(game, option) for option in options]
        print(json.dumps({"win": win, "exact": is_exact(game), "bust": not moves, "moves": moves}))
    else:
        print(*_table(game, options, win, is_exact(game)), sep="\n")
    return 0


def _game(args: argparse.Namespace) -> Game:
    scores, left, place = _scores(args.scores), args.tokens_left, args.equal_turns
    _require(
        place is None or 1 <= place <= len(scores),
        f"--equal-turns is the mover's place in the round: 1 to {len(scores)}, not {place}.",
    )
    if place is not None and left == 0:
        _require_last_round(scores, place)
    else:
        _require_pool(scores, left, place)
    game = Game(scores, left, _turn(args))
    if place is None:
        return game
    return replace(game, equal_turns=True, starter=(1 - place) % len(scores))


def _require_pool(scores: tuple[int, ...], left: int, place: int | None) -> None:
    _require(place is None or left >= 0, "--tokens-left cannot be negative.")
    _require(left > 0, "--tokens-left must be at least 1, or the game is over.")
    tokens = sum(scores) + left
    _require(
        tokens <= MAX_TOKENS,
        f"A game has at most {MAX_TOKENS} tokens, but --scores and --tokens-left come to {tokens}.",
    )


def _require_last_round(scores: tuple[int, ...], place: int) -> None:
    _require(place > 1, "With --tokens-left=0 and --equal-turns=1, the game is over.")
    # Those who have had their turn in this round come last, and took at most five tokens each.
    earlier = sum(scores) - sum(min(score, len(TOPPINGS)) for score in scores[1 - place :])
    _require(
        earlier < MAX_TOKENS,
        f"A game has at most {MAX_TOKENS} tokens, but by --scores at least {earlier} were taken "
        "before this round, so the game is over.",
    )


def _turn(args: argparse.Namespace) -> Turn:
    baked, aside, roll = (_dice(name, getattr(args, name)) for name in ("baked", "aside", "roll"))
    _require(args.max_salt in VARIANTS, f"--max-salt is {STANDARD} (standard) or {HARD} (hard).")
    _require(not baked[Face.SALT], "--baked lists toppings, and salt is not one.")
    _require(len(set(baked)) == len(baked), "--baked repeats a topping: each is baked once a turn.")
    _require(len(baked) < len(TOPPINGS), "--baked has all five pizzas, so the turn is over.")
    _require(bool(roll), "--roll is empty: give the dice just rolled.")
    turn = Turn(args.max_salt, frozenset(baked), aside)
    _require(
        len(roll) == turn.hand,
        f"There are {DICE_COUNT} dice, but --baked ({len(baked)}), --aside ({len(aside)}) "
        f"and --roll ({len(roll)}) come to {len(baked + aside + roll)}.",
    )
    _require_reachable(turn)
    return replace(turn, rolled=roll)


def _require_reachable(turn: Turn) -> None:
    from rules.strategy.graph import graph
    from rules.strategy.position import Position

    stuck = turn.aside.only(turn.baked)
    _require(
        Position.of(turn.baked, turn.aside) in graph(turn.max_salt).numbers,
        f"--aside cannot hold {stuck} with {Dice.of(turn.baked)} baked: a pizza uses set-aside "
        "dice first, so that many are never left over.",
    )


def _dice(name: str, text: str) -> Dice:
    try:
        return Dice.parse(text)
    except ValueError as error:
        raise Failure(f"--{name}: {error}", IMPOSSIBLE) from None


def _scores(text: str) -> tuple[int, ...]:
    try:
        scores = tuple(int(score) for score in text.split(","))
    except ValueError:
        reason = "--scores takes whole numbers with commas between them, such as 6,4."
        raise Failure(reason, IMPOSSIBLE) from None
    _require(
        MIN_PLAYERS <= len(scores) <= MAX_PLAYERS,
        f"--scores needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(scores)}.",
    )
    _require(min(scores) >= 0, "--scores cannot be negative.")
    return scores


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise Failure(complaint, IMPOSSIBLE)


def _has_button(game: Game, move: Move) -> bool:
    return move.stop or move in offered(game.turn)


def _option_to_json(game: Game, option: Option) -> dict[str, object]:
    move = option.move
    return {
        "win": option.win,
        "bake": [str(pizza) for pizza in move.bake],
        "keep": str(move.keep),
        "stop": move.stop,
        "button": _has_button(game, move),
    }


def _table(game: Game, options: list[Option], win: float, exact: bool) -> Iterator[str]:
    """Dice are shown as letters, since terminals disagree on how wide an emoji is."""

    def percent(chance: float) -> str:
        return f"{chance:.2%}" if exact else f"~{chance:.1%}"

    yield f"Chance of winning: {percent(win)} ({'exact' if exact else 'an estimate'})"
    if not options:
        yield "This roll is a bust: it allows no move, and the turn takes no tokens."
        return
    rows = [("Win", "Bake", "Set aside", "Then")]
    for option in options:
        move = option.move
        after = game.turn.play(move)
        taken = game.play(move).scores[game.mover] - game.scores[game.mover]
        then = f"stop, take {taken}" if move.stop else f"roll {after.hand}"
        then += "" if _has_button(game, move) else " (picker)"
        bake = " ".join(map(str, move.bake))
        rows.append((percent(option.win), bake or "-", str(move.keep) or "-", then))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield ""
    for chance, bake, keep, then in rows:
        yield f"{chance:>{widths[0]}}  {bake:<{widths[1]}}  {keep:<{widths[2]}}  {then}"
