"""The settings menu, which the lobby and /settings share."""

from markupsafe import Markup

from bot.screens.buttons import Adjust, AskLanguage, Close, Knob
from bot.screens.screen import BLANK, Button, Row, Screen, Style, button, lines
from bot.screens.texts import Texts
from rules.game import TOKENS_PER_PLAYER
from rules.table.state import Options
from rules.turn import HARD, STANDARD


def menu(options: Options, game_is_on: bool, asker: int, t: Texts) -> Screen:
    """The menu as a message of its own, for when no lobby is open."""
    note = t.html("The game in play keeps its rules and tokens.") if game_is_on else None
    body = lines(explained(t), BLANK, summary(options, options.tokens, t), note)
    done = button(t.text("⬅️ Done"), Close(asker))
    return Screen(body, [*rows(options, 0, t), [equal_turns(options, 0, t)], [done]])


def explained(t: Texts) -> Markup:
    return t.html(
        "⚙️ <b>Settings</b>\n"
        "Standard: up to three 🧂 in a pizza. Hard: only one.\n"
        "− and + change the tokens. More make a longer game. Auto is {n} a player.",
        n=TOKENS_PER_PLAYER,
    )


def summary(options: Options, tokens: int | None, t: Texts) -> str:
    parts = [
        _pool(tokens, t),
        _variant(options, t) if options.max_salt == HARD else "",
        t.text("equal turns") if options.equal_turns else "",
        _time_limit(options, t) if options.time_limit else "",
    ]
    return " · ".join(filter(None, parts))


def toast(knob: Knob, options: Options, t: Texts) -> str:
    match knob:
        case Knob.MAX_SALT:
            return _variant(options, t)
        case Knob.TOKENS:
            return _pool(options.tokens, t)
        case Knob.HINTS:
            return _hints(options, t)
        case Knob.TIME_LIMIT:
            return _time_limit(options, t)
        case Knob.EQUAL_TURNS:
            if options.equal_turns:
                return t.text("⚖️ The last round is played to its end")
            return t.text("The last token ends the game at once")


def rows(options: Options, game_id: int, t: Texts) -> list[Row]:
    def variant(label: str, max_salt: int) -> Button:
        data = Adjust(game_id, Knob.MAX_SALT, max_salt)
        chosen = options.max_salt == max_salt
        return button(f"✅ {label}", data, Style.BLUE) if chosen else button(label, data)

    def tokens(label: str, step: int) -> Button:
        in_force = step == 0 and options.tokens is None
        return button(label, Adjust(game_id, Knob.TOKENS, step), Style.BLUE if in_force else None)

    return [
        [variant(t.text("Standard"), STANDARD), variant(t.text("Hard"), HARD)],
        [
            *(tokens("−5", -5), tokens("−1", -1)),
            tokens(t.text("Auto"), 0),
            *(tokens("+1", 1), tokens("+5", 5)),
        ],
        [button(_time_limit(options, t), Adjust(game_id, Knob.TIME_LIMIT, 1))],
        [
            button(f"🌐 {t.own_name}", AskLanguage()),
            button(_hints(options, t), Adjust(game_id, Knob.HINTS, not options.hints)),
        ],
    ]


def equal_turns(options: Options, game_id: int, t: Texts) -> Button:
    on = options.equal_turns
    label = t.text("⚖️ Equal turns: yes") if on else t.text("⚖️ Equal turns: no")
    return button(label, Adjust(game_id, Knob.EQUAL_TURNS, not on))


def _pool(tokens: int | None, t: Texts) -> str:
    if tokens is None:
        return t.ntext("{n} token a player", "{n} tokens a player", TOKENS_PER_PLAYER)
    return t.ntext("{n} token", "{n} tokens", tokens)


def _variant(options: Options, t: Texts) -> str:
    hard = options.max_salt == HARD
    return t.text("hard: one 🧂 in a pizza") if hard else t.text("up to three 🧂 in a pizza")


def _hints(options: Options, t: Texts) -> str:
    return t.text("💡 Hints: on") if options.hints else t.text("💡 Hints: off")


def _time_limit(options: Options, t: Texts) -> str:
    if options.time_limit is None:
        return t.text("⏱ No time limit")
    minutes = options.time_limit // 60
    if minutes == 24 * 60:
        return t.text("⏱ 1 day a move")
    return t.ntext("⏱ {n} minute a move", "⏱ {n} minutes a move", minutes)
