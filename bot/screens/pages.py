"""The messages that explain: hello, the rules, the commands, and what is stored."""

from bot.screens import links
from bot.screens.buttons import NewGame, OpenLesson
from bot.screens.screen import BLANK, Button, Screen, Style, button, lines
from bot.screens.texts import Texts


def hello(username: str, private: bool, t: Texts) -> Screen:
    body = t.html(
        "🍕 <b>Pizza Marathon</b> is a dice game for family and friends.\n\n"
        "Roll the dice, bake pizzas from four of a kind, and stop before your turn burns. "
        "The winner orders pizza for everyone!"
    )
    rows = [[button(t.text("Play"), NewGame(), Style.GREEN)], [_learn(username, private, t)]]
    if private:
        rows.append([Button(t.text("👥 Add to a group"), url=links.add_to_group(username))])
    return Screen(body, rows)


def rules(username: str, private: bool, t: Texts) -> Screen:
    body = t.html(
        "🍕 <b>The rules</b>\n"
        "You roll 8 dice. Four of a kind make a pizza, and salt 🧂 stands in for any topping: "
        "up to three in a pizza, or one in the hard variant.\n\n"
        "After each roll, <b>bake</b> a pizza or <b>keep</b> at least one die, then roll the rest. "
        "A pizza holds one die and gives three back. Each topping is baked once a turn, "
        "and after that cannot be kept.\n\n"
        "Right after baking you may <b>stop</b> and take a token for each pizza. "
        "If a roll leaves nothing to bake or keep, you go <b>bust</b>: no tokens this turn. "
        "The last die cannot be kept, only baked.\n\n"
        "<b>For example</b>\n"
        "Roll: 🍄🧀🧀🌭🌭🍅🌶️🧂\nKeep: 🧀🧀🧂\n"
        "Roll: 🍄🧀🌭🍅🌶️\nBake: 🧀🧀🧀🧂\n"
        "Take 1 token, or roll 7 dice for more.\n\n"
        "When the tokens run out, whoever has the most wins. "
        "A tip: go for three pizzas a turn.\n\n"
        "<i>These are unofficial house rules for the board game «Пиццадор».</i>"
    )
    return Screen(body, [[_learn(username, private, t)]])


def commands(t: Texts) -> Screen:
    listed = (f"/{name} — {description}" for name, description in descriptions(t).items())
    return Screen(lines(t.html("🍕 <b>Pizza Marathon</b>"), BLANK, *listed))


def descriptions(t: Texts) -> dict[str, str]:
    return {
        "newgame": t.text("start a game"),
        "board": t.text("bring the board down"),
        "join": t.text("take a seat, or come back"),
        "leave": t.text("leave the table"),
        "endgame": t.text("end the game early"),
        "remove": t.text("remove a player"),
        "rules": t.text("the rules"),
        "tutorial": t.text("learn in a minute"),
        "top": t.text("who wins the most"),
        "stats": t.text("my games and badges"),
        "settings": t.text("settings"),
        "language": t.text("language · язык"),
        "record": t.text("the last game as a file"),
        "privacy": t.text("what is stored"),
        "forgetme": t.text("erase my data"),
        "help": t.text("all the commands"),
    }


def privacy(t: Texts) -> Screen:
    return Screen(
        t.html(
            "🔒 <b>What I store</b>\n"
            "• Of each chat: its id and settings.\n"
            "• Of each player: their Telegram id, first name, and the names of their guests.\n"
            "• Of each game: who played, the rolls, the moves and the result.\n\n"
            "I do not store your messages. The data stays with whoever runs this bot, "
            "who may also keep backups.\n\n"
            "/forgetme erases your name and id, and your guests'. "
            "Messages already sent to a chat stay there."
        )
    )


def tutorial_link(username: str, t: Texts) -> Screen:
    body = t.html(
        "The tutorial takes a minute. It runs in a private chat, so as not to bother anyone."
    )
    return Screen(body, [[_learn(username, False, t)]])


def _learn(username: str, private: bool, t: Texts) -> Button:
    label = t.text("🎓 Learn in a minute")
    return button(label, OpenLesson(0)) if private else Button(label, url=links.tutorial(username))
