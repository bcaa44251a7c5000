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
    note = t.html("The variant, tokens and ⚖️ change from the next game.") if game_is_on else None
    body = lines(explained(t), BLANK, summary(options, options.tokens, t), note)
    done = button(t.text("⬅️ Done"), Close(asker))
    return Screen(body, [*rows(options, 0, AskLanguage(), t), [equal_turns(options, 0, t)], [done]])


def explained(t: Texts) -> Markup:
    return t.html("⚙️ <b>Settings</b>\nA pizza takes up to three 🧂, or one in the hard game.")


def summary(options: Options, tokens: int | None, t: Texts) -> str:
    parts = [
        _pool(tokens, t),
        _variant(options, t) if options.max_salt == HARD else "",
        t.text("equal turns") if options.equal_turns else "",
        _time_limit(options, t) if options.time_limit else "",
    ]
    return " · ".join(filter(None, parts))


def toast(knob: Knob, options: Options, t: Texts, game_is_on: bool = False) -> str:
    match knob:
        case Knob.HINTS:
            return _hints(options, t)
        case Knob.TIME_LIMIT:
            return _time_limit(options, t)
        case Knob.TOKENS:
            said = brief = _pool(options.tokens, t)
        case Knob.MAX_SALT:
            said = _variant(options, t)
            brief = t.text("Hard") if options.max_salt == HARD else t.text("Standard")
        case Knob.EQUAL_TURNS:
            brief = equal_turns(options, 0, t).label
            if options.equal_turns:
                said = t.text("⚖️ The last round is played to its end")
            else:
                said = t.text("The last token ends the game at once")
    return t.text("{change}, from the next game", change=brief) if game_is_on else said


def rows(options: Options, game_id: int, languages: object, t: Texts) -> list[Row]:
    def variant(label: str, max_salt: int) -> Button:
        data = Adjust(game_id, Knob.MAX_SALT, max_salt)
        chosen = options.max_salt == max_salt
        return button(f"✅ {label}", data, Style.BLUE) if chosen else button(label, data)

    def tokens(label: str, step: int) -> Button:
        return button(label, Adjust(game_id, Knob.TOKENS, step))

    if options.tokens is None:
        pool = t.text("Tokens: Auto, {n} a player", n=TOKENS_PER_PLAYER)
    else:
        pool = t.text("Tokens: {n} · back to Auto", n=options.tokens)
    return [
        [variant(t.text("Standard"), STANDARD), variant(t.text("Hard"), HARD)],
        [tokens(pool, 0)],
        [tokens("−5", -5), tokens("−1", -1), tokens("+1", 1), tokens("+5", 5)],
        [button(_time_limit(options, t), Adjust(game_id, Knob.TIME_LIMIT, 1))],
        [
            button(f"🌐 {t.own_name}", languages),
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
