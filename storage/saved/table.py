"""A table as one JSON object."""

import msgspec

from rules.dice import Dice, Face
from rules.game import Game
from rules.move import Pizza
from rules.table.seats import Actor, Level, Seat, Status
from rules.table.state import Draft, Idle, Options, Page, Table
from rules.turn import Turn
from storage.saved.errors import Unreadable
from storage.saved.events import SavedStep, SavedTurnEnded


class SavedSeat(msgspec.Struct, omit_defaults=True):
    owner: int | None = None
    level: str | None = None
    status: str = "present"
    skips: int = 0

    @classmethod
    def of(cls, seat: Seat) -> "SavedSeat":
        level = seat.level.value if seat.level else None
        return cls(seat.owner, level, seat.status.value, seat.skips_running)

    def load(self) -> Seat:
        level = Level(self.level) if self.level else None
        return Seat(self.owner, level, Status(self.status), self.skips)


class SavedGame(msgspec.Struct, omit_defaults=True):
    scores: tuple[int, ...]
    tokens_left: int
    due: int
    away: frozenset[int]
    rolls: int
    turns: int
    baked: str
    aside: str
    rolled: str
    starter: int = 0

    @classmethod
    def of(cls, game: Game) -> "SavedGame":
        turn = game.turn
        dice = str(Dice.of(turn.baked)), str(turn.aside), str(turn.rolled)
        return cls(
            game.scores,
            game.tokens_left,
            game.due,
            game.away,
            game.rolls,
            game.turns,
            *dice,
            game.starter,
        )

    def load(self, options: Options) -> Game:
        baked, aside, rolled = map(Dice.parse, (self.baked, self.aside, self.rolled))
        turn = Turn(options.max_salt, frozenset(baked), aside, rolled)
        return Game(
            self.scores,
            self.tokens_left,
            turn,
            self.due,
            self.away,
            self.rolls,
            self.turns,
            options.equal_turns,
            self.starter,
        )


class SavedTable(msgspec.Struct, omit_defaults=True, kw_only=True):
    options: Options
    seats: list[SavedSeat]
    host: int | None
    called_off: bool = False
    called_off_by: int | None = None
    called_off_by_admin: bool = False
    page: str = "main"
    part: int = 0
    chosen_starter: int | None = None
    seating: int = 0
    gathered: bool = False
    game: SavedGame | None = None
    bakes: list[str] = []
    picks: list[tuple[int, int]] = []
    picker: bool = False
    last_step: SavedStep | None = None
    last_turn: SavedTurnEnded | None = None
    earlier_turns: list[SavedTurnEnded] = []
    idle: int = 0
    nudged: bool = False
    unattended: bool = False


_DECODER = msgspec.json.Decoder(SavedTable)


def dump(table: Table) -> str:
    saved = SavedTable(
        options=table.options,
        seats=[SavedSeat.of(seat) for seat in table.seats],
        host=table.host,
        called_off=table.called_off,
        called_off_by=table.called_off_by.seat,
        called_off_by_admin=table.called_off_by.admin,
        page=table.page.value,
        part=table.part,
        chosen_starter=table.chosen_starter,
        seating=table.seating,
        gathered=table.gathered,
        game=SavedGame.of(table.game) if table.game else None,
        bakes=[str(pizza) for pizza in table.draft.bakes],
        picks=sorted((face.value, place) for face, place in table.draft.picks),
        picker=table.draft.picker,
        last_step=SavedStep.of(table.last_step) if table.last_step else None,
        last_turn=SavedTurnEnded.of(table.last_turn) if table.last_turn else None,
        earlier_turns=[SavedTurnEnded.of(each) for each in table.earlier_turns],
        idle=table.idle.value,
        nudged=table.nudged,
        unattended=table.unattended,
    )
    return msgspec.json.encode(saved).decode()


def load(text: str | bytes) -> Table:
    try:
        table = _table(_DECODER.decode(text))
        _check(table)
    except (msgspec.DecodeError, ValueError, TypeError) as error:
        raise Unreadable(str(error)) from error
    return table


def _check(table: Table) -> None:
    """Catch damage that is still valid JSON, which would otherwise make every tap fail."""
    named = [table.host, table.chosen_starter, *(seat.owner for seat in table.seats)]
    named += [turn.seat for turn in (*table.earlier_turns, table.last_turn) if turn]
    named += [table.called_off_by.seat]
    named += [table.game.mover, table.game.starter] if table.game else []
    if not all(seat is None or 0 <= seat < len(table.seats) for seat in named):
        raise Unreadable("it names a seat that it lacks")
    if table.game and (len(table.game.scores) != len(table.seats) or table.drafted.hand < 0):
        raise Unreadable("its seats or dice do not add up")


def _table(saved: SavedTable) -> Table:
    picks = frozenset((Face(face), place) for face, place in saved.picks)
    return Table(
        options=saved.options,
        seats=tuple(seat.load() for seat in saved.seats),
        host=saved.host,
        called_off=saved.called_off,
        called_off_by=Actor(saved.called_off_by, saved.called_off_by_admin),
        page=Page(saved.page),
        part=saved.part,
        chosen_starter=saved.chosen_starter,
        seating=saved.seating,
        gathered=saved.gathered,
        game=saved.game.load(saved.options) if saved.game else None,
        draft=Draft(tuple(map(Pizza.parse, saved.bakes)), picks, saved.picker),
        last_step=saved.last_step.load() if saved.last_step else None,
        last_turn=saved.last_turn.load() if saved.last_turn else None,
        earlier_turns=tuple(each.load() for each in saved.earlier_turns),
        idle=Idle(saved.idle),
        nudged=saved.nudged,
        unattended=saved.unattended,
    )
