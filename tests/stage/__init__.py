"""The real bot, the stand-in and a clock that tests move, with people to act out scenes."""

from tests.stage.cast import Human, Place, plain_move, signed
from tests.stage.clock import TestClock
from tests.stage.stage import Stage

__all__ = ["Human", "Place", "Stage", "TestClock", "plain_move", "signed"]
