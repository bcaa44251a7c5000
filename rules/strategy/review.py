"""Luck against skill: every change in a finished game's chances, put down to its cause."""

import numpy as np

from rules.game import Game
from rules.record import Record
from rules.replay import Moment, moments
from rules.strategy.choices import choices
from rules.strategy.graph import Floats
from rules.strategy.outlook import prepare
from rules.strategy.plan import WinningPlan, for_the_win
from rules.strategy.position import BUST, Position, destination
from rules.strategy.values import Account, Mistake, Review, TurningPoint

# Anything smaller is the arithmetic's rounding.
_NOTHING = 1e-8


def review(record: Record) -> Review:
    """Review a finished game."""
    reviewer = Reviewer(record)
    while reviewer.review is None:
        reviewer.take_a_step()
    return reviewer.review


class Reviewer:
    """Makes a review in small steps, so that its caller can do more urgent work in between."""

    def __init__(self, record: Record) -> None:
        self.review: Review | None = None
        self._moments = moments(record)
        self._moment = next(self._moments)
        self._ledger = _Ledger(len(record.players))

    def take_a_step(self) -> None:
        """Take up a roll, or make more of the table that it needs. The last step sets `review`."""
        if prepare(self._moment.before):
            return
        self._ledger.enter(self._moment)
        if following := next(self._moments, None):
            self._moment = following
        else:
            self.review = self._ledger.close(self._moment.after)


class _Ledger:
    """Follows every seat's chance through the game, and books each step of it to an account."""

    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._exact = True
        self._now: Floats = np.zeros(seats)
        self._luck, self._remainder = np.zeros((2, seats))
        # By the seat that chose, and the seat that felt it.
        self._choices = np.zeros((seats, seats))
        self._costliest: dict[int, Mistake] = {}
        self._moved: set[int] = set()
        # The game and the chances as each turn began, and at the end. Both the chart and its
        # turning point are read from these.
        self._games: list[Game] = []
        self._chances: list[Floats] = []

    def enter(self, moment: Moment) -> None:
        game = moment.before
        plan = for_the_win(game)
        self._exact &= plan.exact
        self._begin(game, plan.chances(Position.of(game.turn.baked, game.turn.aside)))

        turn = game.turn.roll(moment.step.roll)
        best = max(choices(turn), key=plan.worth, default=None)
        self._luck += self._step_to(plan.chances(best.node if best else BUST))

        reached = destination(turn, moment.move) if moment.move else BUST
        change = self._step_to(plan.chances(reached))
        if moment.skipped:
            self._remainder += change
        else:
            self._choices[game.mover] += change
            self._judge(moment, plan)

    def close(self, final: Game) -> Review:
        result = np.zeros(self._seats)
        result[list(final.winners)] = 1 / len(final.winners)
        self._remainder += self._step_to(result)
        self._mark(final)
        return Review(
            chances=tuple(tuple(row.tolist()) for row in self._chances),
            turning_point=self._turning_point(final.winners),
            accounts=tuple(self._account(seat) for seat in range(self._seats)),
            exact=self._exact,
        )

    def _begin(self, game: Game, chances: Floats) -> None:
        """Take up a roll. A new estimate, or a change of players, may have moved the chances."""
        gap = self._step_to(chances)
        if self._games:
            self._remainder += gap
        if not self._games or self._games[-1].turns < game.turns:
            self._mark(game)

    def _mark(self, game: Game) -> None:
        self._games.append(game)
        self._chances.append(self._now)

    def _step_to(self, chances: Floats) -> Floats:
        before, self._now = self._now, np.zeros(self._seats)
        self._now[: len(chances)] = chances
        return self._now - before

    def _judge(self, moment: Moment, plan: WinningPlan) -> None:
        """Keep the mover's costliest move. Nobody is blamed for not using the picker."""
        mover, roll = moment.before.mover, moment.step.roll
        if moment.move is None:
            return
        self._moved.add(mover)
        turn = moment.before.turn.roll(roll)
        among = choices(turn)
        better = max((each for each in among if each.one_tap), key=plan.worth)
        best_win, win = float(plan.chances(better.node)[mover]), float(self._now[mover])
        worst = self._costliest.get(mover)
        if best_win - win <= (worst.cost if worst else _NOTHING):
            return
        if destination(turn, moment.move) not in {each.node for each in plan.nearly_best(among)}:
            self._costliest[mover] = Mistake(
                turn=moment.before.turns,
                aside=turn.aside,
                roll=roll,
                played=moment.move,
                better=better.move,
                cost=best_win - win,
                best_win=best_win,
                played_win=win,
            )

    def _turning_point(self, winners: tuple[int, ...]) -> TurningPoint:
        rises = np.diff(self._chances, axis=0)[:, winners]
        turn, column = divmod(int(rises.argmax()), len(winners))
        seat, (began, ended) = winners[column], self._games[turn : turn + 2]
        before, after = (float(row[seat]) for row in self._chances[turn : turn + 2])
        mover = began.mover if began.present == ended.present else None
        return TurningPoint(turn, mover, seat, before, after)

    def _account(self, seat: int) -> Account:
        own = float(self._choices[seat, seat])
        remainder = float(self._remainder[seat])
        return Account(
            start=float(self._chances[0][seat]),
            luck=float(self._luck[seat]),
            own_choices=own,
            others_choices=float(self._choices[:, seat].sum()) - own,
            remainder=remainder if abs(remainder) > _NOTHING else 0.0,
            result=float(self._now[seat]),
            costliest=self._costliest.get(seat),
            has_moved=seat in self._moved,
        )
