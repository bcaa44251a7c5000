"""Events as short JSON arrays, since there is one for every roll ever made."""

import msgspec

from rules.dice import Dice
from rules.move import Pizza
from rules.record import Change, End, Presence, Step
from rules.table.events import Cause, Logged, Played, TurnEnded
from storage.saved.errors import Unreadable


class SavedStep(msgspec.Struct, array_like=True):
    roll: str
    bake: list[str]
    keep: str

    @classmethod
    def of(cls, step: Step) -> "SavedStep":
        return cls(str(step.roll), [str(pizza) for pizza in step.bake], str(step.keep))

    def load(self) -> Step:
        bake = tuple(map(Pizza.parse, self.bake))
        return Step(Dice.parse(self.roll), bake, Dice.parse(self.keep))


class SavedPlayed(msgspec.Struct, array_like=True, tag="played"):
    turn: int
    by: int | None
    step: SavedStep

    def load(self) -> Played:
        return Played(self.turn, self.by, self.step.load())


class SavedTurnEnded(msgspec.Struct, array_like=True, tag="turn"):
    turn: int
    seat: int
    end: str
    tokens: int
    score: int
    baked: str
    roll: str
    skipped: bool
    cause: Cause | None = None

    @classmethod
    def of(cls, e: TurnEnded) -> "SavedTurnEnded":
        baked, roll = str(Dice.of(e.baked)), str(e.roll)
        return cls(e.turn, e.seat, e.end.value, e.tokens, e.score, baked, roll, e.skipped, e.cause)

    def load(self) -> TurnEnded:
        baked, roll = frozenset(Dice.parse(self.baked)), Dice.parse(self.roll)
        end, skip = End(self.end), (self.skipped, self.cause)
        return TurnEnded(self.turn, self.seat, end, self.tokens, self.score, baked, roll, *skip)


class SavedChange(msgspec.Struct, array_like=True, tag="change"):
    rolls: int
    seat: int
    what: str

    def load(self) -> Change:
        return Change(self.rolls, self.seat, Presence(self.what))


SavedEvent = SavedPlayed | SavedTurnEnded | SavedChange
_DECODER: msgspec.json.Decoder[SavedEvent] = msgspec.json.Decoder(SavedEvent)


def dump(event: Logged) -> str:
    return msgspec.json.encode(_saved(event)).decode()


def load(text: str | bytes) -> Logged:
    try:
        return _DECODER.decode(text).load()
    except (msgspec.DecodeError, ValueError, TypeError) as error:
        raise Unreadable(str(error)) from error


def _saved(event: Logged) -> SavedEvent:
    match event:
        case Played():
            return SavedPlayed(event.turn, event.by, SavedStep.of(event.step))
        case TurnEnded():
            return SavedTurnEnded.of(event)
        case Change():
            return SavedChange(event.rolls, event.player, event.what.value)
