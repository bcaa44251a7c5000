"""A bot in a process of its own, and a crowd that plays against it through the stand-in."""

from tests.bench.rig.crowd import Crowd, percentile
from tests.bench.rig.process import BARE, BOT, FLOOR, Process, launched, serving

__all__ = ["BARE", "BOT", "FLOOR", "Crowd", "Process", "launched", "percentile", "serving"]
