"""Every picture that the bot draws keeps to the signs, which are the same in every language."""

from tests.simulation.reading import ended, ordered, quoted, scored
from tests.simulation.world import Broken

_EXCLUSIVE = "🙋▶🤖🎲🍕✋✏🔁🧾"
_SIGNS = {"join": "🙋", "start": "▶", "robot": "🤖", "bake": "🍕", "roll": "🎲", "stop": "✋"}
_SIGNS |= {"pick:1": "✏", "again": "🔁", "review": "📈", "name": "🧒", "show:settings": "⚙"}
_SIGNS |= {"equal": "⚖", "time": "⏱", "nudge": "🔔", "skip": "⏭", "daily": "🧾", "enter": "🧾"}


def _sign_due(button):
    code = button.data.split(":")
    if code[0] == "set":
        return _SIGNS.get(code[2], "")
    action = code[3:] if code[0] in ("t", "o") else code
    if code[0] == "o" and action[0] == "stop":  # an order counts in pizzas
        return "✋🍕"
    if action[0] == "go":  # the fifth pizza, which rolls no more, is announced with a "!"
        return "🎲" * ("!" not in button.text) + "🍕" * ("+" in action[1])
    return _SIGNS.get(":".join(action)) or _SIGNS.get(action[0], "")


class Signs:
    def __init__(self, world):
        self._world, self._faults, self._endings = world, [], set()
        world.telegram.watch(self._see)

    def look(self):
        if self._faults:
            raise Broken(f"signs: {self._faults[0]}")

    def _see(self, message):
        if not hasattr(message, "rows") or message.deleted:
            return
        if not message.rows and message.sender is not self._world.telegram.bot:
            return
        if ended(message):
            self._endings.add(message)
        has_lost_buttons = message in self._endings and not message.rows
        if ("🏁" in message.text) != bool(ended(message)) and not has_lost_buttons:
            self._faults.append(f"🏁 belongs in the ending, and only there: {message.text!r}")
        is_daily = ordered(message) or scored(message)
        if is_daily and not message.text.startswith("🧾"):
            self._faults.append(f"🧾 opens an order's board and a scoreboard: {message.text!r}")
        for button in message.buttons if quoted(message) or ended(message) or is_daily else ():
            due = _sign_due(button) if button.data else ""
            others = set(_EXCLUSIVE) - set(due)
            if not set(due) <= set(button.text) or others & set(button.text):
                self._faults.append(f"{button} should have the signs {due!r}")
