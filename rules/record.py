"""The game record: all that is needed to replay a finished game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from rules.dice import NO_DICE, Dice
from rules.move import Pizza

FORMAT = 1
# With equal turns the scores can add up to more than the pool, which format 1 rules out.
EQUAL_TURNS_FORMAT = 2
T = TypeVar("T")


class BadRecord(ValueError):
    """The JSON does not have the shape of a record. The message says where."""


class End(StrEnum):
    STOP = "stop"
    BUST = "bust"
    SKIP = "skip"


class Presence(StrEnum):
    JOINED = "joined"
    LEFT = "left"
    RETURNED = "returned"


@dataclass(frozen=True, slots=True)
class Step:
    """A roll, and what was done with it."""

    roll: Dice
    bake: tuple[Pizza, ...] = ()
    keep: Dice = NO_DICE


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    player: int
    end: End
    tokens: int
    steps: tuple[Step, ...]
    # Whether the table ended it for its player. Such a turn may still be a stop.
    skipped: bool = False


@dataclass(frozen=True, slots=True)
class Change:
    """Somebody came or went, once `rolls` rolls of the game had been made."""

    rolls: int
    player: int
    what: Presence


@dataclass(frozen=True, slots=True)
class Record:
    chat_id: int
    max_salt: int
    tokens: int
    players: tuple[str, ...]
    scores: tuple[int, ...]
    turns: tuple[PlayedTurn, ...]
    seats: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    seed: bytes | None = None
    seed_sha256: str | None = None
    equal_turns: bool = False

    def to_json(self) -> dict[str, Any]:
        """The record as plain values, ready for `json.dumps`."""
        dice = {"seed": self.seed and self.seed.hex(), "seed_sha256": self.seed_sha256}
        return {
            "format": EQUAL_TURNS_FORMAT if self.equal_turns else FORMAT,
            "chat_id": self.chat_id,
            "max_salt": self.max_salt,
            "tokens": self.tokens,
            **({"equal_turns": True} if self.equal_turns else {}),
            "players": list(self.players),
            "scores": list(self.scores),
            "seats": list(self.seats),
            **{key: value for key, value in dice.items() if value},
            "changes": [
                {"rolls": change.rolls, "player": change.player, "what": change.what.value}
                for change in self.changes
            ],
            "turns": [_turn_to_json(turn) for turn in self.turns],
        }

    @classmethod
    def from_json(cls, value: object) -> "Record":
        """Read what `json.loads` gave. Unknown keys are passed over; the play is not judged."""
        top = _Node(value, "")
        if (found := top["format"].of(int)) not in (FORMAT, EQUAL_TURNS_FORMAT):
            raise BadRecord(f"format {found} is unknown: this version reads formats 1 and 2")
        return cls(
            chat_id=top["chat_id"].of(int),
            max_salt=top["max_salt"].of(int),
            tokens=top["tokens"].of(int),
            players=top["players"].each(lambda name: name.of(str)),
            scores=top["scores"].each(lambda score: score.of(int)),
            turns=top["turns"].each(_turn_from_json),
            seats=top["seats"].each(lambda kind: kind.of(str)) if top.has("seats") else (),
            changes=top["changes"].each(_change_from_json) if top.has("changes") else (),
            seed=top["seed"].parsed(bytes.fromhex) if top.has("seed") else None,
            seed_sha256=top["seed_sha256"].of(str) if top.has("seed_sha256") else None,
            equal_turns=found == EQUAL_TURNS_FORMAT and top["equal_turns"].of(bool),
        )


@dataclass(frozen=True, slots=True)
class _Node:
    """A JSON value that knows its path, so that every complaint can name the place."""

    value: object
    path: str

    def of(self, kind: type[T]) -> T:
        if type(self.value) is not kind:
            names = {int: "a whole number", str: "text", list: "a list", bool: "true or false"}
            raise BadRecord(f"{self.path or 'a record'} should be {names.get(kind, 'an object')}")
        return self.value

    def has(self, key: str) -> bool:
        return key in self.of(dict)

    def __getitem__(self, key: str) -> "_Node":
        path = f"{self.path}.{key}".lstrip(".")
        if not self.has(key):
            raise BadRecord(f"{path} is missing")
        return _Node(self.of(dict)[key], path)

    def each(self, read: Callable[["_Node"], T]) -> tuple[T, ...]:
        return tuple(read(_Node(v, f"{self.path}[{i}]")) for i, v in enumerate(self.of(list)))

    def parsed(self, parse: Callable[[str], T]) -> T:
        text = self.of(str)
        try:
            return parse(text)
        except ValueError as error:
            raise BadRecord(f"{self.path}: {str(error)[:120]}") from None


def _turn_to_json(turn: PlayedTurn) -> Mapping[str, Any]:
    steps = [
        {"roll": str(step.roll), "bake": [str(p) for p in step.bake], "keep": str(step.keep)}
        for step in turn.steps
    ]
    head = {"player": turn.player, "end": turn.end.value, "tokens": turn.tokens}
    return head | ({"skipped": True} if turn.skipped else {}) | {"steps": steps}


def _turn_from_json(turn: _Node) -> PlayedTurn:
    return PlayedTurn(
        player=turn["player"].of(int),
        end=turn["end"].parsed(End),
        tokens=turn["tokens"].of(int),
        steps=turn["steps"].each(_step_from_json),
        skipped=turn.has("skipped") and turn["skipped"].of(bool),
    )


def _step_from_json(step: _Node) -> Step:
    return Step(
        roll=step["roll"].parsed(Dice.parse),
        bake=step["bake"].each(lambda pizza: pizza.parsed(Pizza.parse)),
        keep=step["keep"].parsed(Dice.parse),
    )


def _change_from_json(change: _Node) -> Change:
    return Change(
        change["rolls"].of(int), change["player"].of(int), change["what"].parsed(Presence)
    )
