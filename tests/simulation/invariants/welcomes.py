"""A group is welcomed only after `/start` or after the bot is added, and never for an upgrade."""

from tests.simulation.reading import has
from tests.simulation.world import Broken


class Welcomes:
    def __init__(self, world):
        self._world, self._asked = world, set()

    def look(self):
        for venue in self._world.venues:
            if venue.kind != "group" or venue in self._asked:
                continue
            if any(map(self._asks_for_one, venue.chat.messages)):
                self._asked.add(venue)
            elif any(has(each, "🌐") and has(each, "🎓") for each in venue.said):
                raise Broken(f"welcomes: {venue} got one that nobody had asked for")

    def _asks_for_one(self, message):
        added = (message.service or {}).get("new_chat_members", ())
        is_added = any(each["id"] == self._world.telegram.bot.id for each in added)
        return is_added or message.text.lower().startswith("/start")
