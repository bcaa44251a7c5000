"""A stand-in for Telegram's Bot API on loopback, for the demo, the tests and the benchmarks.

`world` holds the people, chats and messages, and is what a test acts on. `api` is what a bot
reaches over HTTP. It errs on the strict side: what Telegram would silently ignore is refused.

    async with StandIn() as telegram:
        anna = telegram.person("Anna")
        family = telegram.group("Family")
        family.say(anna, "/newgame")
"""

from bot.standin.api.calls import Call, Hook
from bot.standin.errors import ApiError, DroppedConnection
from bot.standin.telegram import StandIn
from bot.standin.world.chat import Chat, PrivateChat
from bot.standin.world.group import GENERAL, Group
from bot.standin.world.message import Answer, Button, Entity, Message, Tap, Upload
from bot.standin.world.person import Person
from bot.standin.world.profile import Profile
from bot.standin.world.state import Change

__all__ = [
    "GENERAL",
    "Answer",
    "ApiError",
    "Button",
    "Call",
    "Change",
    "Chat",
    "DroppedConnection",
    "Entity",
    "Group",
    "Hook",
    "Message",
    "Person",
    "PrivateChat",
    "Profile",
    "StandIn",
    "Tap",
    "Upload",
]
