"""What all couriers share."""

from dataclasses import dataclass

from telegram import Bot

from bot.clock import Alarm, Clock
from storage.database import Database


@dataclass(frozen=True, slots=True)
class Post:
    bot: Bot
    database: Database
    clock: Clock
    alarm: Alarm
    think: float  # how long a computer's board stays up before it moves
