"""Pizza Marathon as pure, immutable values: no clock, randomness, I/O or wording.

The names in `__all__` are offered to programs and keep working. All else here is internal.
"""

from rules.dice import Dice, Face, seeded_roll
from rules.game import Game
from rules.move import Fault, IllegalMove, Move, Pizza
from rules.record import BadRecord, Record
from rules.replay import Mismatch, replay
from rules.turn import HARD, STANDARD, Turn

__all__ = [
    "HARD",
    "STANDARD",
    "BadRecord",
    "Dice",
    "Face",
    "Fault",
    "Game",
    "IllegalMove",
    "Mismatch",
    "Move",
    "Pizza",
    "Record",
    "Turn",
    "replay",
    "seeded_roll",
]
