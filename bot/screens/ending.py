"""What a game's message becomes in the end."""

from collections.abc import Sequence
from itertools import pairwise

from markupsafe import Markup

from bot.screens import pages, results
from bot.screens.buttons import AskLuck, AskReview, NextLevel, Rematch
from bot.screens.heights import first_that_fits, is_seen_whole
from bot.screens.names import level_name
from bot.screens.pictures import picture
from bot.screens.screen import BLANK, Row, Screen, Style, button, folded, lines
from bot.screens.standings import badge_line, medal
from bot.screens.view import View
from rules.dice import TOPPINGS
from rules.game import MAX_PLAYERS
from rules.record import End
from rules.table.events import Event, TurnEnded
from rules.table.results import Badge
from rules.table.seats import Level

_PICTURE_HEIGHT = 96
_PODIUM = 3


def ending(
    view: View,
    log: Sequence[Event],
    new_badges: Sequence[tuple[int, Badge]],
    earlier_wins: Sequence[int] = (),
) -> Screen:
    """The fullest ending that is seen whole, so that its first line, the winner's, is on screen.

    `earlier_wins` has, by seat, the wins in the evening's earlier games.
    """
    turns = [event for event in log if isinstance(event, TurnEnded)]
    title, celebration = _title(view), _celebration(view)
    top = lines(title, results.last_result(view))
    places, evening, folded_turns = (
        _standings(view),
        _evening(view, earlier_wins),
        _turn_by_turn(view, turns),
    )
    badges, brief_badges = _badges(view, new_badges), _brief_badges(view, new_badges)
    gap = BLANK if badges else None
    beside_a_picture = (
        lines(top, BLANK, *places, BLANK, celebration, evening, gap, badges, folded_turns),
        lines(top, *places, celebration, evening, badges, folded_turns),
        lines(top, *places, celebration, evening, brief_badges, folded_turns),
    )
    rows, photo = _rows(view), picture(_picture(view, turns))
    for body in beside_a_picture:
        screen = Screen(body, rows, photo=photo, stock=True)
        if is_seen_whole(screen, _PICTURE_HEIGHT):
            return screen
    ever_shorter = (
        *beside_a_picture,
        lines(top, *places, celebration, evening, brief_badges),
        lines(top, *places, evening, brief_badges),
        lines(top, *places, evening),
        lines(top, *places),
        lines(title, *places),
        lines(title, *places[:_PODIUM]),
        title,
        _title(view, most_names=_PODIUM),
    )
    return first_that_fits(ever_shorter, rows)


def _title(view: View, most_names: int = MAX_PLAYERS) -> Markup:
    t, winners = view.t, [view.names[seat] for seat in view.table.running.winners]
    if len(winners) == 1:
        return t.html("🏁 <b>{name} wins!</b>", name=winners[0])
    unnamed = f" +{len(winners) - most_names}" if len(winners) > most_names else ""
    return t.html("🏁 <b>A tie: {names}!</b>", names=", ".join(winners[:most_names]) + unnamed)


def _celebration(view: View) -> Markup:
    """The line on what the players do now: the winner orders pizza, and a tie brings a hug."""
    t, (winner, *others) = view.t, view.table.running.winners
    if others:
        return t.html("🤗 Time for a hug. Thank each other for the game!")
    if view.table.seats[winner].level:
        return t.html("🍕 A computer cannot order pizza, so that is up to you!")
    return t.html("🍕 {name} now orders pizza for everyone!", name=view.names[winner])


def _badges(view: View, new_badges: Sequence[tuple[int, Badge]]) -> Markup | None:
    each = [
        Markup("{}: {}").format(view.names[seat], badge_line(badge, view.t))
        for seat, badge in new_badges
    ]
    return lines(view.t.html("<b>New badges</b>"), *each) if each else None


def _brief_badges(view: View, new_badges: Sequence[tuple[int, Badge]]) -> Markup | None:
    """Only the sign with which each badge's line starts. /stats says what they are for."""
    signs: dict[int, str] = {}
    for seat, badge in new_badges:
        signs[seat] = signs.get(seat, "") + str(badge_line(badge, view.t)).split()[0]
    earned = " · ".join(f"{view.names[seat]}\N{NO-BREAK SPACE}{own}" for seat, own in signs.items())
    return Markup("{}: {}").format(view.t.html("<b>New badges</b>"), earned) if signs else None


def _picture(view: View, turns: Sequence[TurnEnded]) -> str:
    if any(len(turn.baked) == len(TOPPINGS) for turn in turns):
        return "oven"
    return "winner" if len(view.table.running.winners) == 1 else "tie"


def _rows(view: View) -> list[Row]:
    t, game_id = view.t, view.game_id
    # The chart needs a message of its own.
    review = AskReview(game_id) if view.can.take_new_messages else AskLuck(game_id, -1)
    again = button(t.text("🔁 Play again"), Rematch(game_id), Style.BLUE)
    rows: list[Row] = [[again, button(t.text("📈 Review"), review)], [pages.order_of_the_day(t)]]
    if level := _next_level(view):
        label = t.text("⭐ Next level: {level}", level=level_name(level, t))
        rows.insert(0, [button(label, NextLevel(game_id, level), Style.GREEN)])
    return rows


def _next_level(view: View) -> Level | None:
    """The next computer level, if a person has just beaten one computer in a game of two."""
    seats, winners = view.table.seats, view.table.running.winners
    if len(seats) != 2 or len(winners) != 1:
        return None
    beaten = seats[1 - winners[0]].level
    return dict(pairwise(Level)).get(beaten) if beaten else None


def _evening(view: View, earlier_wins: Sequence[int]) -> Markup | None:
    if not any(earlier_wins):
        return None
    wins = [won + (seat in view.table.running.winners) for seat, won in enumerate(earlier_wins)]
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
