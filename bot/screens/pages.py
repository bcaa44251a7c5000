"""The messages that explain: hello, the rules, the commands, and what is stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from bot.screens import links
from bot.screens.buttons import AskDaily, AskLanguage, NewGame, OpenCard, OpenLesson, PlayAlone
from bot.screens.pictures import picture
from bot.screens.screen import BLANK, Button, Row, Screen, Style, button, folded, lines
from bot.screens.texts import Texts
from storage.chats import ChatId

_FIRST_IN_PRIVATE = ("newgame", "daily", "rules", "tutorial", "stats", "settings")
_FIRST_IN_A_GROUP = ("newgame", "daily", "board", "join", "leave", "rules", "top", "settings")


@dataclass(frozen=True, slots=True)
class Card:
    """What typing the bot's name offers, and the message that it becomes."""

    title: str
    description: str
    screen: Screen


@dataclass(frozen=True, slots=True)
class WayIn:
    """The button that typing the bot's name offers to somebody who may not post a card."""

    label: str


Offer = Card | WayIn


def way_in(t: Texts) -> WayIn:
    return WayIn(t.text("🔒 A private bot: how to get in"))


def card(username: str, t: Texts) -> Card:
    """The card on offer. A forwarded copy has no buttons, so it says how to post another."""
    now = for_now(t)
    join = button(t.text("🙋 I'm in"), OpenCard(t.language), Style.GREEN)
    anew = t.text("No button? Type @{bot} in any chat.", bot=username)
    screen = Screen(lines(intro(t), BLANK, now, anew), [[join]])
    return Card(t.text("🍕 Play Pizza Marathon here"), now, screen)


def for_now(t: Texts) -> str:
    return t.text("It is for playing right now: I cannot notify anybody here.")


def intro(t: Texts) -> Markup:
    return t.html(
        "🍕 <b>Pizza Marathon</b>\n"
        "Four matching dice make a pizza, and 🧂 is the joker. Stop in time!"
    )


def play_with_a_friend(t: Texts) -> Button:
    return Button(t.text("💬 Play with a friend"), picks_a_chat=True)


def order_of_the_day(t: Texts) -> Button:
    return button(t.text("🧾 Daily order"), AskDaily())


def how_to_play(t: Texts) -> Button:
    return button(t.text("🎓 How to play"), OpenLesson(0))


def hello(username: str, private: bool, t: Texts) -> Screen:
    # Translators: under the picture there is room for three lines of about 28 letters.
    body = t.html("🍕 <b>Pizza Marathon</b>\nBake pizzas from dice, and stop before they burn!")
    play = button(t.text("Play"), PlayAlone() if private else NewGame(), Style.GREEN)
    language = button(f"🌐 {t.own_name}", AskLanguage(welcome=True))
    rows = [[play, order_of_the_day(t)], [how_to_play(t), language]]
    if private:
        rows.append([play_with_a_friend(t)])
        rows.append([Button(t.text("👥 Add to a group"), url=links.add_to_group(username))])
    return _with_rules_picture(body, rows)


def rules(t: Texts) -> Screen:
    gist = t.html(
        "🍕 <b>Four matching dice make a pizza</b>, and 🧂 stands in for any topping. "
        "Then take a token for each pizza, or roll on. "
        "If you roll nothing of use, the pizzas burn 🔥"
    )
    rest = t.html(
        "<b>The rules in full.</b> You roll 8 dice. After each roll, bake a pizza or keep at least "
        "one die, and roll the rest.\n"
        "A pizza takes up to three 🧂, or one in the hard game: 🧀🧀🧀🧂. It holds one die and "
        "gives three back. Each topping is baked once a turn, and is then of no use.\n"
        "You may stop only right after baking. The last die cannot be kept, only baked.\n"
        "When the tokens run out, whoever has the most wins.\n"
        "A button shows all that it keeps, spare 🧂 too. ✏️ makes any other move.\n"
        "🔮 tells who wins if nobody takes a risk: you stop now, and then everybody takes "
        "three tokens a turn, or two in the hard game.\n"
        "<i>These are unofficial house rules for the board game «Пиццадор».</i>"
    )
    return _with_rules_picture(lines(gist, folded(rest)), [[how_to_play(t)]])


def rules_in_brief(t: Texts) -> str:
    # Translators: it is shown in an alert, which holds 200 characters.
    return t.text(
        "4 matching dice make a pizza, and 🧂 is the joker. Each topping is baked once a turn. "
        "Stop for a token a pizza, or roll on: if nothing is of use, they burn. Most tokens wins."
    )


def commands(private: bool, t: Texts) -> Screen:
    listed = {name: f"/{name} — {description}" for name, description in descriptions(t).items()}
    first = [listed.pop(name) for name in (_FIRST_IN_PRIVATE if private else _FIRST_IN_A_GROUP)]
    # A folded quote shows its first three lines, so the commands that need other players come last.
    rest = sorted(listed, key=lambda name: name in {"join", "leave", "remove"})
    more = folded(lines(*map(listed.get, rest)))
    return Screen(lines(t.html("🍕 <b>Pizza Marathon</b>"), BLANK, *first, more))


def descriptions(t: Texts) -> dict[str, str]:
    return {
        "newgame": t.text("start a game"),
        "daily": t.text("the order of the day, a solo game"),
        "board": t.text("bring the board down"),
        "join": t.text("take a seat, or come back"),
        "leave": t.text("leave the table"),
        "endgame": t.text("end the game early"),
        "remove": t.text("remove a player"),
        "guests": t.text("rename or forget my guests"),
        "rules": t.text("the rules"),
        "tutorial": t.text("learn in a minute"),
        "top": t.text("who wins the most"),
        "stats": t.text("my games and badges"),
        "settings": t.text("settings"),
        "language": t.text("language · язык"),
        "record": t.text("the last game as a file"),
        "privacy": t.text("what is stored"),
        "forgetme": t.text("erase my data"),
        "id": t.text("my id and this chat's"),
        "help": t.text("all the commands"),
    }


def about(t: Texts) -> str:
    """The description that Telegram shows in the bot's chat before it is started."""
    return t.text(
        "A dice game for family and friends. Roll the dice, bake pizzas, and stop before your "
        "turn burns! Add me to a group, or play here with a computer."
    )


def motto(t: Texts) -> str:
    """The short description that Telegram shows in the bot's profile."""
    return t.text("Bake pizzas from dice, and stop in time! A game for your group chat.")


def privacy(t: Texts) -> Screen:
    return Screen(
        t.html(
            "🔒 <b>What I store</b>\n"
            "• Of each chat: its id and settings.\n"
            "• Of each player: their Telegram id, first name, and the names of their guests.\n"
            "• Of each game: who played, the rolls, the moves and the result.\n"
            "• Of each order of the day: its turns and stars, and the groups that show them.\n"
            "• Of a question of mine: the id of the person whom I ask, while it is open.\n"
            "• If this bot is private: the id of whoever uses me in its groups, until they leave, "
            "so that they may also play with me alone.\n"
            "• Of a game posted by typing my name: that message's id, which can hold its sender's. "
            "I keep it for seven days after the last tap.\n\n"
            "I do not store your messages. The data stays with whoever runs this bot, "
            "who may also keep backups.\n\n"
            "/forgetme erases your name, id and orders, and your guests. "
            "Messages already sent to a chat stay there. A posted game's id goes at once if only "
            "you sat at it, and otherwise after those seven days. A blocked id stays blocked."
        )
    )


def ids(user_id: int | None, chat_id: ChatId, t: Texts) -> Screen:
    return Screen(
        lines(
            t.html("Your id: <code>{id}</code>", id=user_id) if user_id else None,
            t.html("This chat's id: <code>{id}</code>", id=chat_id) if chat_id != user_id else None,
        )
    )


def tutorial_link(t: Texts) -> Screen:
    body = t.html(
        "The tutorial takes a minute. It runs in a private chat, so as not to bother anyone."
    )
    return Screen(body, [[how_to_play(t)]])


def _with_rules_picture(body: Markup, rows: Sequence[Row]) -> Screen:
    return Screen(body, rows, photo=picture("rules"), stock=True)
