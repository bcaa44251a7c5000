"""What a game's message becomes in the end."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from markupsafe import Markup

from bot.screens import results
from bot.screens.buttons import AskLuck, AskReview, NextLevel, Rematch
from bot.screens.names import level_name
from bot.screens.pictures import picture
from bot.screens.screen import BLANK, Row, Screen, Style, button, folded, lines
from bot.screens.standings import badge_line, medal
from bot.screens.view import View
from rules.dice import TOPPINGS
from rules.record import End
from rules.table.events import Event, TurnEnded
from rules.table.results import Badge
from rules.table.seats import Level
from storage.chats import Kind

_LONGEST_CAPTION = 1024


def ending(view: View, log: Sequence[Event], new_badges: Sequence[tuple[int, Badge]]) -> Screen:
    t, names, game = view.t, view.names, view.table.running
    turns = [event for event in log if isinstance(event, TurnEnded)]
    winners = ", ".join(names[seat] for seat in game.winners)
    if len(game.winners) == 1:
        title = t.html("🏁 <b>{name} wins!</b>", name=winners)
        custom = (
            t.html("🍕 A computer cannot order pizza, so that is up to you!")
            if view.table.seats[game.winners[0]].level
            else t.html("🍕 {name} now orders pizza for everyone!", name=winners)
        )
    else:
        title = t.html("🏁 <b>A tie: {names}!</b>", names=winners)
        custom = t.html("🤗 Time for a hug. Thank each other for the game!")
    badges = [Markup("{}: {}").format(names[seat], badge_line(b, t)) for seat, b in new_badges]
    body = lines(
        title,
        results.last_result(view),
        BLANK,
        *_standings(view),
        BLANK,
        custom,
        _evening(view),
        *([BLANK, t.html("<b>New badges</b>"), *badges] if badges else []),
        _turn_by_turn(view, turns),
    )
    screen = Screen(body, _rows(view))
    if screen.length > _LONGEST_CAPTION:
        return screen
    return replace(screen, photo=picture(_picture(view, turns)), stock=True)


def _picture(view: View, turns: Sequence[TurnEnded]) -> str:
    if any(len(turn.baked) == len(TOPPINGS) for turn in turns):
        return "oven"
    return "winner" if len(view.table.running.winners) == 1 else "tie"


def _rows(view: View) -> list[Row]:
    t, game_id = view.t, view.game_id
    # The chart needs a message of its own.
    review = AskLuck(game_id, -1) if view.kind is Kind.INLINE else AskReview(game_id)
    again = button(t.text("🔁 Play again"), Rematch(game_id), Style.BLUE)
    rows: list[Row] = [[again, button(t.text("📈 Review"), review)]]
    if level := _next_level(view):
        label = t.text("⭐ Next level: {level}", level=level_name(level, t))
        rows.insert(0, [button(label, NextLevel(game_id, level), Style.GREEN)])
    return rows


def _next_level(view: View) -> Level | None:
    """For somebody who has beaten one computer, alone."""
    seats, winners = view.table.seats, view.table.running.winners
    if len(seats) != 2 or len(winners) != 1:
        return None
    beaten = seats[1 - winners[0]].level
    return dict(pairwise(Level)).get(beaten) if beaten else None


def _evening(view: View) -> Markup | None:
    if not any(seat.wins for seat in view.table.seats):
        return None
    wins = view.table.evening_wins
    score = " · ".join(
        f"{name}\N{NO-BREAK SPACE}{won}" for name, won in zip(view.names, wins, strict=True)
    )
    return view.t.html("🏆 Wins this evening: {score}", score=score)


def _standings(view: View) -> list[str]:
    scores = view.table.running.scores
    order = sorted(range(len(scores)), key=lambda seat: -scores[seat])
    places = [medal(sum(other > score for other in scores)) for score in scores]
    return [f"{places[seat]} {view.names[seat]} — {scores[seat]}" for seat in order]


def _turn_by_turn(view: View, turns: Sequence[TurnEnded]) -> Markup:
    signs = {End.BUST: "🔥", End.SKIP: "⏭"}
    rows = (
        (name, " ".join(signs.get(t.end, str(t.tokens)) for t in turns if t.seat == seat))
        for seat, name in enumerate(view.names)
    )
    return folded(lines(*(f"{name}: {row or '—'}" for name, row in rows)))
