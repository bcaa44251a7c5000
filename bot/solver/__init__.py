"""Hints, computer moves and reviews, worked out in a process of their own."""

from bot.solver.palette import SEAT_MARKS
from bot.solver.process import Unavailable
from bot.solver.solver import Solver
from bot.solver.supervisor import OutOfOrder, Supervisor

__all__ = ["SEAT_MARKS", "OutOfOrder", "Solver", "Supervisor", "Unavailable"]
