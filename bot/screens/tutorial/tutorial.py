"""The tutorial, on the real board. Nothing is stored: each step is played again from the script."""

from dataclasses import dataclass, replace
from functools import partial

from bot.screens import pages, results, toasts
from bot.screens.board import text
from bot.screens.board.frame import Frame
from bot.screens.board.keyboard import keyboard
from bot.screens.buttons import OpenLesson, PlayAlone, Practise
from bot.screens.codec import encode
from bot.screens.screen import BLANK, Row, Screen, Style, bold, button, lines
from bot.screens.texts import Texts
from bot.screens.tutorial.lessons import BUST, EDITION, FIRST_TURN, FIVE_PIZZAS, Lesson, lessons
from bot.screens.view import View
from rules.dice import Dice, Face
from rules.game import Game
from rules.table.actions import Action, Toggle
from rules.table.apply import Outcome, apply
from rules.table.seats import Actor, Level, Seat
from rules.table.state import Table
from rules.turn import Turn
from storage.players import Player


@dataclass(frozen=True, slots=True)
class Tutorial:
    """One step of one lesson. The step after the last shows how the turn ended."""

    number: int
    step: int
    learner: Player
    t: Texts

    @property
    def exists(self) -> bool:
        return 0 <= self.number < len(lessons(self.t)) and 0 <= self.step < len(self._lesson.steps)

    def offers(self, tapped: Practise) -> bool:
        data = encode(tapped)
        return self.exists and any(each.data == data for row in self.screen().rows for each in row)

    def accepts(self, action: Action) -> bool:
        wanted = self._lesson.steps[self.step][0]
        if isinstance(action, Toggle) and isinstance(wanted, Toggle):  # one salt is like another
            return action.face is wanted.face
        return action == wanted

    def nudge(self) -> str:
        sentence = self._lesson.steps[self.step][1]
        return self.t.text(
            "In a real game that is up to you! But this is a lesson.\n\n{step}", step=sentence
        )

    def toast(self) -> str:
        """The toast for the tap that led to this step."""
        outcome = self._played()
        action = self._lesson.steps[self.step - 1][0]
        return toasts.done(action, outcome.events, self._view(outcome.table))

    def screen(self) -> Screen:
        lesson, view = self._lesson, self._view(self._played().table)
        if self.step == len(lesson.steps):
            last = view.table.last_turn
            dramatic = last and results.is_dramatic(last)
            ended = results.interlude(view).body if dramatic else results.last_result(view)
            return Screen(lines(ended, BLANK, bold(f"🎓 {lesson.moral}")), self._onward())
        action, sentence = lesson.steps[self.step]
        wanted = encode(view.data(action))
        rows = [
            [
                replace(each, style=(each.style or Style.BLUE) if each.data == wanted else None)
                for each in row
            ]
            for row in keyboard(view, Frame())
        ]
        risk = text.question(view) if view.stakes and not view.table.draft.picker else None
        # The plates come with the first pizza, whose step explains them.
        above = lines(text.plates(view) if view.table.drafted.baked else None, text.aside(view))
        gap = [above, BLANK] if above else []
        body = lines(*gap, text.roll(view), text.spent(view), risk, BLANK, bold(f"🎓 {sentence}"))
        return Screen(body, rows)

    @property
    def _lesson(self) -> Lesson:
        return lessons(self.t)[self.number]

    def _played(self) -> Outcome:
        rolls = [Dice.parse(roll) for roll in self._lesson.rolls.split()]

        def scripted(number: int, count: int) -> Dice:
            # Past the script lies only the next player's first roll, which is never shown.
            return rolls[number] if number < len(rolls) else Dice.of([Face.SALT] * count)

        seats = (Seat(), Seat(level=Level.STEADY))
        turn = Turn(baked=frozenset(Dice.parse(self._lesson.baked)))
        table = Table(seats=seats, game=replace(Game.new(len(seats)), turn=turn).roll(rolls[0]))
        outcome = Outcome(table, ())
        for action, _ in self._lesson.steps[: self.step]:
            after = apply(outcome.table, Actor(0), action, scripted)
            assert isinstance(after, Outcome), "the script follows the rules"
            outcome = after
        return outcome

    def _view(self, table: Table) -> View:
        data = partial(Practise, self.number, self.step, edition=EDITION)
        return View(0, table, (self.learner, None), self.t, data)

    def _onward(self) -> list[Row]:
        t = self.t
        if self.number == FIRST_TURN:
            return [[button(t.text("Let's see"), OpenLesson(BUST), Style.BLUE)]]
        rows: list[Row] = [
            [button(t.text("Play"), PlayAlone(), Style.GREEN)],
            [pages.order_of_the_day(t)],
        ]
        if self.number == BUST:
            rows.append(
                [button(t.text("🎓 One more lesson: five pizzas"), OpenLesson(FIVE_PIZZAS))]
            )
        return rows
