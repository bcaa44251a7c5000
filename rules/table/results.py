"""Read a finished game's log: as a record, and as each seat's result and feats."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.dice import TOPPINGS, fingerprint
from rules.record import Change, End, PlayedTurn, Record, Step
from rules.table.events import Logged, Played, TurnEnded
from rules.table.state import Table

COMEBACK_GAP = 6
PAINFUL_BUST = 4
HOT_STREAK = 3


class Badge(StrEnum):
    FIVE_PIZZAS = "five_pizzas"  # in one turn
    TWO_AT_ONCE = "two_at_once"  # two pizzas from a turn's first roll
    COMEBACK = "comeback"  # won alone, having been COMEBACK_GAP tokens behind
    NO_SALT = "no_salt"  # banked three pizzas or more, none with salt
    DAREDEVIL = "daredevil"  # burnt PAINFUL_BUST pizzas and still won
    HAT_TRICK = "hat_trick"  # HOT_STREAK wins running; it spans games, so storage awards it


@dataclass(frozen=True, slots=True)
class Result:
    tokens: int
    won: bool  # a shared first place counts
    best_turn: int  # in pizzas, since the pool may have had fewer tokens
    busts: int
    badges: frozenset[Badge]


def record(
    table: Table, log: Sequence[Logged], *, chat_id: int, names: Sequence[str], seed: bytes
) -> Record:
    return Record(
        chat_id=chat_id,
        max_salt=table.options.max_salt,
        tokens=table.tokens,
        players=tuple(names),
        scores=table.running.scores,
        turns=tuple(
            PlayedTurn(end.seat, end.end, end.tokens, steps, end.skipped)
            for end, steps in _turns(log)
        ),
        seats=tuple(seat.kind for seat in table.seats),
        changes=tuple(event for event in log if isinstance(event, Change)),
        equal_turns=table.options.equal_turns,
        seed=seed,
        seed_sha256=fingerprint(seed),
    )


def by_seat(table: Table, log: Sequence[Logged]) -> list[Result]:
    game = table.running
    turns = list(_turns(log))
    found = []
    for seat, score in enumerate(game.scores):
        own = [(end, steps) for end, steps in turns if end.seat == seat]
        won = seat in game.winners
        badges = {badge for end, steps in own for badge in _feats(end, steps, won)}
        if game.winners == (seat,) and _widest_gap(seat, turns) >= COMEBACK_GAP:
            badges.add(Badge.COMEBACK)
        best = max((len(end.baked) for end, _ in own if end.end is End.STOP), default=0)
        busts = sum(end.end is End.BUST for end, _ in own)
        found.append(Result(score, won, best, busts, frozenset(badges)))
    return found


def _turns(log: Sequence[Logged]) -> Iterator[tuple[TurnEnded, tuple[Step, ...]]]:
    steps: list[Step] = []
    for event in log:
        if isinstance(event, Played):
            steps.append(event.step)
        elif isinstance(event, TurnEnded):
            yield event, tuple(steps)
            steps.clear()


def _feats(end: TurnEnded, steps: tuple[Step, ...], won: bool) -> Iterator[Badge]:
    pizzas = [pizza for step in steps for pizza in step.bake]
    if len(pizzas) == len(TOPPINGS):
        yield Badge.FIVE_PIZZAS
    if len(steps[0].bake) == 2:
        yield Badge.TWO_AT_ONCE
    if end.end is End.STOP and len(pizzas) >= 3 and not any(pizza.salts for pizza in pizzas):
        yield Badge.NO_SALT
    if end.end is End.BUST and len(pizzas) >= PAINFUL_BUST and won:
        yield Badge.DAREDEVIL


def _widest_gap(seat: int, turns: Sequence[tuple[TurnEnded, object]]) -> int:
    scores: dict[int, int] = {}
    widest = 0
    for end, _ in turns:
        scores[end.seat] = end.score
        widest = max(widest, max(scores.values()) - scores.get(seat, 0))
    return widest
