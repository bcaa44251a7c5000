"""Nobody is hurried or skipped before being heard for their time, nor much after it.

A wait has two phases: to the reminder and to the skip or, with no limit, to 🔔 and to ⏭. The bot
hears while it has a poll open. It may count a short silence, and must give a long one back.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import takewhile

from tests.simulation.invariants.boards import difference
from tests.simulation.reading import quoted, reminds, tables
from tests.simulation.world import Broken

_LATENESS = 20  # and as much again for each silence
_SHORT_SILENCE = 15
_ROUNDING = 0.01
_BY_THE_CHATS_RULES = ("no write access", "not enough rights", "TOPIC_CLOSED")


@dataclass
class _Wait:
    """One phase of a table's wait for a person's answer to a roll."""

    game: object
    earliest: float = math.inf  # when its time may have begun to run
    latest: float = math.inf  # when it must have
    grace: float = _LATENESS  # what the earlier phase has left of it
    reminders: set = field(default_factory=set)


def _subject(game):
    return game and game.awaited and (game.id, game.roll, game.awaited)


def _phase(game):
    return 2 if game.idle == 2 else int(game.is_reminded) if game.limit else game.idle


def _length(game):
    first, second = (game.limit * 2 / 3, game.limit / 3) if game.limit else (180, 60)
    return (first, second, math.inf)[_phase(game)]


class Timing:
    def __init__(self, world):
        self._world, self._waits, self._skipped_at = world, {}, {}
        self._silences = []  # each one's start and end
        self._refused = defaultdict(set)  # "send" and "edit", by chat, since a board went through
        self._is_in_doubt = defaultdict(bool)  # an outage hides whether the board is shown

    def look(self):
        world = self._world
        self._note_silence()
        self._note_refusals()
        for venue in world.venues:
            game, wait = world.saved.live_game(venue), self._waits.pop(venue, None)
            if wait and self._grace_left(wait) < 0:
                self._fail(venue, wait, f"runs on, {world.now - wait.latest:.0f} s after its start")
            wait = wait and self._follow(venue, wait, game)
            if _subject(game):
                self._waits[venue] = wait = wait or _Wait(game)
                self._start_or_stop(venue, wait)

    def _note_silence(self):
        world, silences = self._world, self._silences
        was_silent = silences and silences[-1][1] == math.inf
        if was_silent and world.is_listening:
            silences[-1] = (silences[-1][0], world.now)
        elif not was_silent and not world.is_listening:
            silences.append((world.now, math.inf))

    def _note_refusals(self):
        for call in self._world.calls:
            if "'t:" in str(call.params.get("reply_markup")):
                self._is_in_doubt[call.chat] = call.status in (0, 502) and not self._world.is_up
                if any(words in (call.error or "") for words in _BY_THE_CHATS_RULES):
                    self._refused[call.chat].add(call.method[:4])
                else:
                    self._refused[call.chat].clear()

    def _heard_since(self, since, *, ignoring=0):
        """The seconds heard, and the number of silences, but for those no longer than this."""
        now = self._world.now
        lately = takewhile(lambda silence: silence[1] > since, reversed(self._silences))
        spans = [(start, min(end, now)) for start, end in lately]
        silences = [end - max(start, since) for start, end in spans if end - start > ignoring]
        return max(0, now - since - sum(silences)), len(silences)

    def _grace_left(self, wait):
        heard, silences = self._heard_since(wait.latest)
        return wait.grace + _LATENESS * silences - max(0, heard - _length(wait.game))

    def _follow(self, venue, wait, game):
        """Judge what has become of the wait, and return what goes on of it."""
        before, world = wait.game, self._world
        if _subject(game) != _subject(before):
            if world.saved.was_timed_out(before):
                self._require_time_up(venue, wait, phase=1)
                self._require_attendance(venue, wait)
                world.counts["skips"] += 1
            return None
        if _phase(game) > _phase(before):
            self._require_time_up(venue, wait, phase=_phase(game) - 1)
            world.counts["reminders" if game.limit else "offers of 🔔 and ⏭"] += 1
            return _Wait(game, grace=self._grace_left(wait), reminders=wait.reminders)
        if _phase(game) < _phase(before):
            return None
        if not game.limit and game.state != before.state:  # any sign of life may count
            wait.latest = math.inf
        wait.game = game
        return wait

    def _start_or_stop(self, venue, wait):
        world, game = self._world, wait.game
        boards = [e for e in [*venue.swept, *tables(venue)] if quoted(e) == (game.id, game.roll)]
        true = {each for each in boards if not difference(each, game)}
        knows_it_is_cut_off = venue.is_cut_off and world.is_listening
        if knows_it_is_cut_off or self._refused[venue.ids[-1]] == {"send", "edit"}:
            wait.earliest = math.inf
        elif true and wait.earliest == math.inf:
            wait.earliest = world.now
        if wait.earliest < world.killed_at:
            wait.earliest, wait.latest = world.killed_at, math.inf

        can_run = world.now >= venue.edits_from and (game.limit or game.others_wait)
        is_known_to_be_shown = true - world.strays and not self._is_in_doubt[venue.ids[-1]]
        if not (can_run and is_known_to_be_shown):
            wait.latest = math.inf
        elif wait.latest == math.inf and world.is_up:
            wait.latest = world.now

        wait.reminders |= {e for e in boards if reminds(e) and not e.silent and not e.edits}
        if len(wait.reminders - world.strays) > 1:
            self._fail(venue, wait, "has had two reminders with sound")

    def _require_time_up(self, venue, wait, phase):
        heard, _ = self._heard_since(wait.earliest, ignoring=_SHORT_SILENCE)
        if _phase(wait.game) != phase:
            self._fail(venue, wait, "was passed over")
        if heard < _length(wait.game) - _ROUNDING:
            self._fail(venue, wait, f"was cut short, at {heard:.1f} s heard")

    def _require_attendance(self, venue, wait):
        game, world = wait.game, self._world
        is_unattended = self._skipped_at.get(game.id, -math.inf) > venue.acted_at
        if is_unattended and world.saved.games[game.id].status == "finished":
            self._fail(venue, wait, "ended a game that nobody is playing")
        self._skipped_at[game.id] = world.now

    def _fail(self, venue, wait, what):
        game = wait.game
        where = f"in {venue}, game {game.id}, roll {game.roll}, with a limit of {game.limit}"
        raise Broken(f"timing: {where}: phase {_phase(game) + 1} ({_length(game):.0f} s) {what}")
