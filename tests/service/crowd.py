"""Groups that play against the real command, and remember all that they saw and tapped."""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager

from bot.demo.standin import Message
from bot.screens import codec
from rules import Dice, Face
from rules.table import actions
from tests.stage import plain_move, signed


@asynccontextmanager
async def running(program, telegram, **settings):
    usual = {"TELEGRAM_BOT_TOKEN": telegram.token, "GROUP_CALLS_PER_MINUTE": "0"}
    async with program.started("run", **usual | settings) as process:
        yield process


class Party:
    """Taps each picture once and never again, so a tap that is lost or doubled stalls its game."""

    def __init__(self, telegram, random, names=("Anna", "Boris"), title="Family"):
        self.chat = telegram.group(title)
        self.host, self.guest = map(telegram.person, names)
        self.wants_more = False
        self.finished = asyncio.Event()
        self.taps = []
        self.games = []
        self._random, self._pictures = random, set()
        self._shown, self._tapped = defaultdict(list), defaultdict(list)
        telegram.watch(self._see)

    def begin(self):
        self.chat.say(self.host, "/newgame")

    def check(self, records):
        """Each roll that was shown, and each move that was tapped, is in the record once."""
        own = [record for record in records if record.chat_id == self.chat.id]
        assert len(own) == len(self.games) > 0
        for game, record in zip(self.games, own, strict=True):
            steps = [step for turn in record.turns for step in turn.steps]
            for number, step in enumerate(steps, 1):
                shown, tapped = self._shown.pop((game, number), []), self._tapped[game, number]
                assert all(dice <= step.roll for dice in shown)
                assert shown[:1] in ([step.roll], [])  # a bust has no board
                assert step.keep == sum(map(_kept, tapped), Dice.of([]))
                assert all(a.move.bake == step.bake for a in tapped if isinstance(a, actions.Play))
        assert not self._shown

    def _see(self, message):
        if not isinstance(message, Message) or message.chat is not self.chat or not message.rows:
            return
        if message.deleted or (message.text, message.rows) in self._pictures:
            return
        self._pictures.add((message.text, message.rows))
        if "🏁" in message.text:
            self._at_the_ending(message)
        elif start := signed(message, "▶️"):
            if self.guest.name in message.text:
                self._tap(self.host, message, start)
            else:
                self._tap(self.guest, message, signed(message, "🙋"))
        else:
            self._move(message)

    def _at_the_ending(self, message):
        again = signed(message, "🔁")
        self.games.append(codec.decode(again.data).game)
        if self.wants_more:
            self._tap(self.host, message, again)
        else:
            self.finished.set()

    def _move(self, board):
        offered = {button: codec.decode(button.data) for button in board.buttons}

        def first(kind):
            return next((b for b, act in offered.items() if isinstance(act.action, kind)), None)

        line = next((line for line in board.text.splitlines() if line.startswith("🎲")), "")
        dice = Dice.of(face for face in Face for _ in range(line.count(face.emoji)))
        if toggle := first(actions.Toggle):
            button = first(actions.Roll) if signed(board, "✅") else toggle
        elif "Keep" in board.buttons[0].text and len(dice) > 2 and self._random.random() < 0.2:
            button = first(actions.Picker)
        else:
            button = plain_move(board)
        act = offered[button]
        self._shown[act.game, act.roll].append(dice)
        self._tapped[act.game, act.roll].append(act.action)
        self._tap(board.mentions[0], board, button)

    def _tap(self, person, message, button):
        self.taps.append(self.chat.tap(person, message, button.data))


def _kept(action):
    match action:
        case actions.Play(move):
            return move.keep
        case actions.Toggle(face):
            return Dice.of([face])
    return Dice.of([])
