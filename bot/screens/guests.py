"""Naming guests, and the list in which their owner renames or forgets them."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from bot.screens.buttons import Close, ForgetGuest, RenameGuest
from bot.screens.names import for_label, mention, name_of
from bot.screens.screen import Screen, Style, button
from bot.screens.texts import Texts
from bot.screens.widths import shortened_all
from storage.players import Player

# Each question for a name starts with this, which is how a reply to one is known. A question for
# a new name has the old one in `code`.
SIGN = "🧒"
_MOST_LISTED = 40  # Telegram takes 100 buttons


def ask_name(owner: Player, t: Texts) -> Screen:
    question = t.html(
        "{name}, what is your guest's name? Reply to this message.\n"
        "A guest needs no Telegram: they play from your phone.",
        name=mention(owner, name_of(owner, t)),
    )
    return Screen(f"{SIGN} " + question, asks_for_reply=True)


def ask_new_name(owner: Player, label: str, t: Texts) -> Screen:
    question = t.html(
        "{name}, what shall I call <code>{guest}</code>? Reply to this message.",
        name=mention(owner, name_of(owner, t)),
        guest=label,
    )
    return Screen(f"{SIGN} " + question, asks_for_reply=True)


def ask_again(owner: Player, why: str, renaming: str | None, t: Texts) -> Screen:
    """Telegram opens a reply only for somebody whom the question mentions."""
    about = Markup(" · <code>{}</code>").format(renaming) if renaming else ""
    asked = mention(owner, name_of(owner, t))
    return Screen(Markup("{} {}{}\n{}").format(SIGN, asked, about, why), asks_for_reply=True)


def listed(guests: Sequence[Player], labels: Mapping[int, str], t: Texts) -> Screen:
    shown = guests[:_MOST_LISTED]
    names = shortened_all([f"📝 {for_label(labels[guest.id])}" for guest in shown], 2)
    rows = [
        [
            button(name, RenameGuest(guest.id)),
            button(t.text("❌ Forget"), ForgetGuest(guest.id, sure=False)),
        ]
        for guest, name in zip(shown, names, strict=True)
    ]
    if not rows:
        return Screen(t.html("You have no guests here. To seat one, tap 🧒 in a lobby."))
    return Screen(t.html("<b>Your guests.</b> Tap a name to change it."), rows)


def really_forget(guest: Player, label: str, asker: int, t: Texts) -> Screen:
    yes = button(t.text("Yes, erase"), ForgetGuest(guest.id, sure=True), Style.RED)
    question = t.html("Forget {name}, with all their wins and badges?", name=label)
    return Screen(question, [[yes, button(t.text("No"), Close(asker))]])
