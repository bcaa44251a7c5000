"""The message that ends a game."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.screens.buttons import AskReview, Rematch
from bot.screens.screen import BLANK, Screen, Style, button, lines
from bot.screens.standings import badge_line, medal
from bot.screens.view import View
from rules.table.results import Badge


def ending(view: View, new_badges: Sequence[tuple[int, Badge]]) -> Screen:
    t, names, game = view.t, view.names, view.table.running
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
        BLANK,
        *_standings(view),
        BLANK,
        custom,
        _evening(view) if view.table.rematch else None,
        *([BLANK, t.html("<b>New badges</b>"), *badges] if badges else []),
    )
    again = button(t.text("🔁 Play again"), Rematch(view.game_id), Style.BLUE)
    return Screen(body, [[again, button(t.text("📈 Review"), AskReview(view.game_id))]])


def _evening(view: View) -> Markup:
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
