"""A group's scoreboard: how everybody did with today's order, and who leads the week."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from bot.screens import links, names
from bot.screens.buttons import JoinScoreboard
from bot.screens.daily import words
from bot.screens.daily.words import SIGN, STAR
from bot.screens.heights import first_that_fits
from bot.screens.screen import BLANK, Screen, Style, bold, button, lines
from bot.screens.texts import Texts
from rules.order import goal_of, monday_of
from storage.players import Player
from storage.scoreboards import Standing

_NBSP = "\N{NO-BREAK SPACE}"
# Each pair is how many of today's results are shown, and how many names in a week's line. They are
# tried in order, until the scoreboard fits a small phone.
_SIZES = ((10, 6), (8, 4), (6, 3), (4, 3), (3, 2), (2, 1), (1, 1))
_MOST_ROWS, _MOST_NAMES = _SIZES[0]


def scoreboard(
    day: int, standings: Sequence[Standing], regulars: Sequence[Player], username: str, t: Texts
) -> Screen:
    rows = [[button(t.text("🧾 Take the order"), JoinScoreboard(day), Style.GREEN)]]
    return first_that_fits(_ever_shorter(day, standings, regulars, username, t), rows)


def moved(t: Texts) -> Screen:
    """What a replaced scoreboard becomes when it is too old to be deleted."""
    return Screen(t.html("⬇️ The order of the day has moved down."))


def _ever_shorter(
    day: int, standings: Sequence[Standing], regulars: Sequence[Player], username: str, t: Texts
) -> Iterator[Markup]:
    today = sorted(
        (each for each in standings if each.today),
        key=lambda each: (-each.today, len(each.turns) if each.today > 1 else -sum(each.turns)),
    )
    week = sorted((each for each in standings if each.this_week), key=lambda each: -each.this_week)
    best = max((each.last_week for each in standings), default=0)
    winners = [each for each in standings if each.last_week == best > 0]
    shown = [*today[:_MOST_ROWS], *week[:_MOST_NAMES], *winners[:_MOST_NAMES]]
    labels = _labels(shown, standings, regulars, t)
    heading = _heading(day, username, t)
    for most_rows, most_names in _SIZES:
        weeks = lines(
            _this_week(week, most_names, labels, t), _last_week(winners, most_names, labels, t)
        )
        results = _results(today, most_rows, labels, t)
        yield lines(heading, BLANK, results, *([BLANK, weeks] if weeks else []))


def _labels(
    shown: Sequence[Standing], standings: Sequence[Standing], regulars: Sequence[Player], t: Texts
) -> dict[int, str]:
    """The names to show, by player.

    Regulars keep the labels that they have in games. A star in a name is replaced, so that it
    cannot pass for one that was earned.
    """
    wanted = {each.person.name for each in shown}
    namesakes = (each.person for each in standings if each.person.name in wanted)
    labels = names.labels(list(dict.fromkeys([*regulars, *namesakes])), t)
    return {each.person.id: labels[each.person.id].replace(STAR, "*") for each in shown}


def _heading(day: int, username: str, t: Texts) -> Markup:
    """The title is a link too, for apps that do not follow the link in a tap's answer."""
    goal = goal_of(day)
    title = Markup('<a href="%s">%s</a>') % (links.daily(username), words.name_of_order(day, t))
    task = words.pizzas_in_turns(goal.pizzas, goal.par, t)
    last_day = t.html("The last order of the week!") if monday_of(day + 1) > day else None
    return lines(f"{SIGN} " + bold(title + f": {task}"), words.variant(goal, t), last_day)


def _results(today: Sequence[Standing], most: int, labels: dict[int, str], t: Texts) -> Markup:
    if not today:
        return t.html(
            "Everybody bakes the same order alone, in about a minute, and their stars show up here."
        )
    rows = [
        f"{STAR * each.today} {labels[each.person.id]}: {words.turn_by_turn(each.turns)}"
        for each in today[:most]
    ]
    return lines(*rows, _rest(today, most, t))


def _this_week(
    week: Sequence[Standing], most: int, labels: dict[int, str], t: Texts
) -> Markup | None:
    leaders = [
        f"{labels[each.person.id]}{_NBSP}{each.this_week}{_NBSP}{STAR}" for each in week[:most]
    ]
    said = " · ".join(filter(None, [*leaders, _rest(week, most, t)]))
    return t.html("This week: {leaders}", leaders=said) if week else None


def _last_week(
    winners: Sequence[Standing], most: int, labels: dict[int, str], t: Texts
) -> Markup | None:
    named = ", ".join(labels[each.person.id] for each in winners[:most])
    if len(winners) > 1:
        everybody = " ".join(filter(None, [named, _rest(winners, most, t)]))
        return t.html("🏆 Last week is a tie 🤝 {names}", names=everybody)
    return t.html("🏆 Last week: {name} orders pizza for everyone!", name=named) if named else None


def _rest(everybody: Sequence[Standing], most: int, t: Texts) -> str | None:
    return t.text("and {n} more", n=len(everybody) - most) if len(everybody) > most else None
