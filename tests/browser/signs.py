"""What the browser tests know of the bot's buttons: their signs, and never their words."""

import re

JOIN, START, GUEST, EQUAL_TURNS, BACK = "🙋", "▶️", "🧒", "⚖️", "⬅️"
SETTINGS, FEWER, SEATS, STARTER = "⚙️", "−5", "👥", "🔄"
ROLL, BAKE, STOP, PICKER, TICKED, HINT, THINKING = "🎲", "🍕", "✋", "✏️", "✅", "💡", "⏳"
LAST_ROUND, REMATCH, REVIEW, LEARN = "🔔", "🔁", "📈", "🎓"
ORDER, STAR, SHARE = "🧾", "⭐", "📣"


def usual_choice(labels, enough=3):
    """The label of a player who taps the top button, and stops at so many tokens."""
    stops = [each for each in labels if STOP in each and int(re.search(r"\d", each)[0]) >= enough]
    starts = [each for each in labels if START in each]
    return (stops or starts or labels)[0]
