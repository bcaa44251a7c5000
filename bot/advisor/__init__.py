"""Hints, computer moves and reviews, worked out in a process of their own."""

from bot.advisor.advisor import Advisor
from bot.advisor.palette import SEAT_MARKS
from bot.advisor.process import Unavailable

__all__ = ["SEAT_MARKS", "Advisor", "Unavailable"]
