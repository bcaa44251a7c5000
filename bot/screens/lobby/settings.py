"""The settings menu, which the lobby and /settings share."""

from markupsafe import Markup

from bot.screens.buttons import Adjust, Close, Knob, Speak
from bot.screens.screen import BLANK, Button, Row, Screen, Style, button, lines
from bot.screens.texts import LANGUAGES, Texts, texts_for
from rules.game import TOKENS_PER_PLAYER
from rules.table.state import Options
from rules.turn import HARD, STANDARD


def menu(options: Options, game_is_on: bool, t: Texts) -> Screen:
    """The menu as a message of its own, for when no lobby is open."""
    note = t.html("The game in play keeps its variant and tokens.") if game_is_on else None
    body = lines(explained(t), BLANK, summary(options, options.tokens, t), note)
    return Screen(body, [*rows(options, 0, t), [button(t.text("⬅️ Done"), Close())]])


def explained(t: Texts) -> Markup:
    return t.html(
        "⚙️ <b>Settings</b>\n"
        "Standard: up to three 🧂 in a pizza. Hard: only one.\n"
        "− and + change the tokens. More make a longer game. Auto is {n} a player.",
        n=TOKENS_PER_PLAYER,
    )


def summary(options: Options, tokens: int | None, t: Texts) -> str:
    hard = options.max_salt == HARD
    salt = t.text("hard: one 🧂 in a pizza") if hard else t.text("up to three 🧂 in a pizza")
    return f"{pool(tokens, t)} · {salt}"


def pool(tokens: int | None, t: Texts) -> str:
    if tokens is None:
        return t.ntext("{n} token a player", "{n} tokens a player", TOKENS_PER_PLAYER)
    return t.ntext("{n} token", "{n} tokens", tokens)


def hints(options: Options, t: Texts) -> str:
    return t.text("💡 Hints: on") if options.hints else t.text("💡 Hints: off")


def rows(options: Options, game_id: int, t: Texts) -> list[Row]:
    def variant(label: str, max_salt: int) -> Button:
        data = Adjust(game_id, Knob.MAX_SALT, max_salt)
        chosen = options.max_salt == max_salt
        return button(f"✅ {label}", data, Style.BLUE) if chosen else button(label, data)

    def tokens(label: str, step: int) -> Button:
        in_force = step == 0 and options.tokens is None
        return button(label, Adjust(game_id, Knob.TOKENS, step), Style.BLUE if in_force else None)

    other = LANGUAGES[(LANGUAGES.index(t.language) + 1) % len(LANGUAGES)]
    return [
        [variant(t.text("Standard"), STANDARD), variant(t.text("Hard"), HARD)],
        [
            *(tokens("−5", -5), tokens("−1", -1)),
            tokens(t.text("Auto"), 0),
            *(tokens("+1", 1), tokens("+5", 5)),
        ],
        [
            button(f"🌐 {texts_for(other).own_name}", Speak(game_id, other)),
            button(hints(options, t), Adjust(game_id, Knob.HINTS, not options.hints)),
        ],
    ]
