"""While the bot is up it listens and answers every tap, and nothing goes wrong without a cause."""

import logging
import math

from tests.simulation.world import Broken

_PATIENCE = 15
# What Telegram may say to a bot that has done nothing wrong.
_FAIR_REFUSALS = (
    *("not modified", "not found", "too old", "upgraded", "TOPIC_CLOSED", "MESSAGE_ID_INVALID"),
    *("no write access", "not enough rights", "can't be deleted", "can't be edited"),
)


class Service(logging.Handler):
    def __init__(self, world):
        super().__init__(logging.WARNING)
        self._world, self._faults, self._listen_by = world, [], math.inf

    def emit(self, record):
        world = self._world
        world.tell(f"the bot logs: {record.getMessage()}")
        if (record.levelno >= logging.ERROR or record.exc_info) and world.now > world.errors_until:
            self._faults.append(f"logged without a cause: {self.format(record)}")

    def look(self):
        self._check_calls()
        self._check_taps()
        self._check_listening()
        if self._faults:
            raise Broken(f"service: {self._faults[0]}")

    def _check_calls(self):
        world = self._world
        slowed = [venue.chat.id for venue in world.venues if getattr(venue.chat, "slow_mode", 0)]
        is_new = world.now < world.up_from + 60  # it cannot know what the last process has spent
        for call in world.calls:
            if call.status in (400, 404) and not any(w in call.error for w in _FAIR_REFUSALS):
                self._faults.append(f"a call that is wrong in itself: {call}")
            if call.status == 429 and call.chat not in slowed and not is_new:
                self._faults.append(f"a flood: {call}")

    def _check_taps(self):
        world = self._world
        for tap in world.taps:
            answer = tap.answer
            if answer and (not (answer.text or answer.opens) or "went wrong" in answer.text):
                self._faults.append(f"the tap {tap.data!r} got {tap.answer}")
            if not tap.answer and world.clock.true_time() - tap.time > _PATIENCE:
                self._faults.append(f"the tap {tap.data!r} got no answer")
        world.taps = [tap for tap in world.taps if not tap.answer]

    def _check_listening(self):
        world = self._world
        if world.is_listening or world.telegram.hook or not world.is_up:
            self._listen_by = math.inf
        else:  # a poll may just have failed
            self._listen_by = min(self._listen_by, world.now + 2)
        if world.now > self._listen_by:
            self._faults.append("the bot is not listening")
