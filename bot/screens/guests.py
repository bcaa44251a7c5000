"""Naming guests, and the list in which their owner renames or forgets them."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from bot.screens.buttons import Close, ForgetGuest, RenameGuest
from bot.screens.names import LONGEST_GUEST, for_label, mention, name_of
from bot.screens.screen import Screen, Style, button, lines
from bot.screens.texts import Texts
from bot.screens.widths import shortened_all
from storage.players import MOST_GUESTS, Player
from storage.questions import Objection

# Each question for a name starts with this, which is how a reply to one is known.
SIGN = "🧒"
_MOST_LISTED = 40  # Telegram takes 100 buttons


def ask_name(owner: Player, renaming: str | None, objection: Objection | None, t: Texts) -> Screen:
    """Ask for a new guest's name, or for a new name for the guest who is labelled `renaming`.

    Telegram opens a reply only for somebody whom the question mentions.
    """
    asked = mention(owner, name_of(owner, t))
    if objection:
        about = Markup(" · <code>{}</code>").format(renaming) if renaming else ""
        question = lines(asked + about, _why(objection, bool(renaming), t))
    elif renaming:
        question = t.html(
            "{name}, what shall I call <code>{guest}</code>? Reply to this message.",
            name=asked,
            guest=renaming,
        )
    else:
        question = t.html(
            "{name}, what is your guest's name? Reply to this message.\n"
            "A guest needs no Telegram: they play from your phone.",
            name=asked,
        )
    return Screen(f"{SIGN} " + question, asks_for_reply=True)


def _why(objection: Objection, is_renaming: bool, t: Texts) -> str:
    match objection:
        case Objection.UNFIT:
            return t.text("A name takes 1 to {n} characters. Reply again.", n=LONGEST_GUEST)
        case Objection.TAKEN if is_renaming:
            return t.text("You have a guest of that name already. Reply with another.")
        case Objection.TAKEN:
            return t.text("That guest is already at the table. Reply with another name.")
        case Objection.TOO_MANY:
            return t.text(
                "You can keep at most {n} guests here. "
                "Reply with the name of one that you have, or first forget one: /guests",
                n=MOST_GUESTS,
            )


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
