"""What the browser tests know of the bot's buttons: their signs, and never their words."""

START, GUEST, BACK = "▶️", "🧒", "⬅️"
LOBBY_PAGES = ("⚙️", "👥")
ROLL, BAKE, STOP, PICKER, THINKING = "🎲", "🍕", "✋", "✏️", "⏳"
REMATCH, REVIEW = "🔁", "📈"


def cautious_choice(labels):
    """The label of a player who stops as soon as there is something to take."""
    signs = (REMATCH, STOP, BAKE, ROLL, START)
    return next(label for sign in signs for label in labels if sign in label)
