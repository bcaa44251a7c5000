"""A stand-in for Telegram's Bot API on loopback, for the demo, the tests and the benchmarks.

`world` holds the people, chats and messages, and is what a test acts on. `api` is what a bot
reaches over HTTP. It errs on the strict side: what Telegram would silently ignore is refused.

    async with StandIn() as telegram:
        anna = telegram.person("Anna")
        family = telegram.group("Family")
        family.say(anna, "/newgame")
"""

from bot.demo.standin.api.calls import Call, Hook
from bot.demo.standin.errors import ApiError, DroppedConnection
from bot.demo.standin.telegram import StandIn
from bot.demo.standin.world.chat import Chat, PrivateChat
from bot.demo.standin.world.group import GENERAL, Group
from bot.demo.standin.world.inline import Card, InlineQuery, StartButton
from bot.demo.standin.world.message import Answer, Button, Entity, Message, Tap, Upload
from bot.demo.standin.world.pair import Pair
from bot.demo.standin.world.person import Person
from bot.demo.standin.world.profile import Profile
from bot.demo.standin.world.state import Change

__all__ = [
    "GENERAL",
    "Answer",
    "ApiError",
    "Button",
    "Call",
    "Card",
    "Change",
    "Chat",
    "DroppedConnection",
    "Entity",
    "Group",
    "Hook",
    "InlineQuery",
    "Message",
    "Pair",
    "Person",
    "PrivateChat",
    "Profile",
    "StandIn",
    "StartButton",
    "Tap",
    "Upload",
]
