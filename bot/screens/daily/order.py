"""An order in private: the usual board with the stars above it, and then the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from bot.screens import board as table_board
from bot.screens import links, pages, results, toasts
from bot.screens.board import text
from bot.screens.board.frame import Frame
from bot.screens.buttons import LeaveScoreboards, OrderMove
from bot.screens.daily import words
from bot.screens.daily.words import SIGN, STAR
from bot.screens.pictures import picture
from bot.screens.screen import BLANK, Button, Row, Screen, bold, button, lines
from bot.screens.texts import Texts
from bot.screens.view import View
from rules.order import DAY_SECONDS, MOST_STARS, Order, goal_of
from rules.table.actions import Action
from rules.table.events import Event, TurnEnded
from storage.chats import Kind
from storage.players import Player


@dataclass(frozen=True, slots=True)
class Around:
    """What a result shows that is not in the order itself."""

    stars_this_week: int
    days_running: int
    is_on_a_scoreboard: bool
    today: int
    bot_username: str


def view_of(order: Order, person: Player, t: Texts) -> View:
    data = partial(OrderMove, order.day, order.table.rolls)
    return View(0, order.table, (person,), t, data, kind=Kind.PRIVATE)


def board(order: Order, view: View, *, is_first: bool) -> Screen:
    """A first order explains itself at its first roll, and offers the tutorial throughout."""
    t, choice = view.t, view.stakes
    fills = choice is not None and choice.ends_game
    explained = None
    if is_first and view.table.rolls == 1 and not view.table.draft.picker:
        explained = t.html(
            "You get one try a day. Four matching dice make a pizza, and 🧂 fits any."
        )
    stop_label = None
    if choice and fills:
        stop_label = t.text("✋ Bake {n} 🍕 and fill the order", n=choice.tokens)
    elif choice:
        stop_label = t.text("✋ Bake and take {n} 🍕", n=choice.tokens)
    frame = Frame(
        standing=lines(_heading(order, t), _within_reach(order, t)),
        gist=_heading(order, t),
        keeps_gist=True,
        news=explained or text.news(view),
        if_stopped=None if view.table.draft.picker else _if_stopped(order, t),
        stop_label=stop_label,
        offers_more=not fills,
        aid=pages.how_to_play(t) if is_first else None,
    )
    return table_board.draw(view, frame)


def interlude(order: Order, view: View) -> Screen:
    """The screen that is shown for a moment after a bust or five pizzas."""
    assert view.table.last_turn, "a turn has ended"
    heading = f"{SIGN} " + bold(words.name_of_order(order.day, view.t))
    return Screen(lines(heading, BLANK, results.drama(view, view.table.last_turn)))


def result(order: Order, around: Around, t: Texts) -> Screen:
    stars, has_turns_left = STAR * order.stars, len(order.turns) <= order.goal.par
    if order.left:
        title = t.html("<b>The order is not filled.</b> {stars} for the effort!", stars=stars)
    else:
        title = t.html("<b>The order is filled!</b> {stars}", stars=stars)
    body = lines(
        f"{SIGN} " + title,
        _how_it_went(order, t),
        t.html("Even five in a turn would not be enough now.")
        if order.left and has_turns_left
        else None,
        _week(around, t),
        _next_order(order, t) if around.today == order.day else None,
    )
    is_best = order.stars == MOST_STARS
    photo = picture("order") if is_best else None
    return Screen(body, _rows(order, around, t), photo=photo, stock=is_best)


def toast(order: Order, action: Action, events: Sequence[Event], view: View) -> str:
    """The toast for a move. It is a game's usual toast, unless that would speak of tokens."""
    taken = sum(event.tokens for event in events if isinstance(event, TurnEnded))
    if not taken:
        return toasts.done(action, events, view)
    if order.left:
        return view.t.text("You take {n} 🍕!", n=taken)
    return view.t.text("The order is filled! {stars}", stars=STAR * order.stars)


def _heading(order: Order, t: Texts) -> Markup:
    if order.left < order.goal.pizzas:
        return t.html("🧾 <b>Order of the day: {n} more 🍕</b>", n=order.left)
    return t.html("🧾 <b>Order of the day: bake {n} 🍕</b>", n=order.left)


def _within_reach(order: Order, t: Texts) -> Markup:
    reach = order.reach
    stars = STAR * reach.stars
    if reach.is_long_shot:
        return t.html("For {stars} it takes {n} 🍕 in one turn", stars=stars, n=reach.a_turn)
    if reach.turns == 1:
        return t.html("For {stars}, do it in this turn", stars=stars)
    return t.nhtml(
        "For {stars}, do it in {n} turn",
        "For {stars}, do it in {n} turns",
        reach.turns,
        stars=stars,
    )


def _if_stopped(order: Order, t: Texts) -> Markup | None:
    cost = order.stop_cost
    if cost is None:
        return None
    stars = STAR * cost.stars
    if not cost.costs_a_star:
        return t.html("Stop now, and {stars} is still in reach.", stars=stars)
    if cost.is_certain:
        return t.html("Stop now, and you get {stars} at most.", stars=stars)
    return t.html("Stop now, and more than {stars} is unlikely.", stars=stars)


def _how_it_went(order: Order, t: Texts) -> str:
    pizzas = order.goal.pizzas
    if order.left:
        taken = t.text("{n} of {pizzas} 🍕", n=pizzas - order.left, pizzas=pizzas)
    else:
        taken = words.pizzas_in_turns(pizzas, len(order.turns), t)
    return f"{taken}: {words.turn_by_turn(order.turns)}"


def _week(around: Around, t: Texts) -> Markup:
    stars = around.stars_this_week
    if around.days_running == 1:
        return t.html("{stars} ⭐ this week", stars=stars)
    return t.nhtml(
        "{stars} ⭐ this week, {n} day running",
        "{stars} ⭐ this week, {n} days running",
        around.days_running,
        stars=stars,
    )


def _next_order(order: Order, t: Texts) -> Markup:
    """The reader's app shows the hour in their own time zone."""
    goal, midnight = goal_of(order.day + 1), (order.day + 1) * DAY_SECONDS
    hour = Markup('<tg-time unix="%d" format="t">00:00 UTC</tg-time>') % midnight
    task = words.pizzas_in_turns(goal.pizzas, goal.par, t)
    comes = t.html("A new order comes at {hour}", hour=hour)
    return lines(BLANK, comes, task, words.variant(goal, t))


def _rows(order: Order, around: Around, t: Texts) -> list[Row]:
    heading = f"{SIGN} {words.name_of_order(order.day, t)} {STAR * order.stars}"
    told = f"{heading}\n{_how_it_went(order, t)}"
    rows: list[Row] = [
        [Button(t.text("📣 Share"), url=links.share(links.daily(around.bot_username), told))]
    ]
    if around.today > order.day:
        rows.insert(0, [pages.order_of_the_day(t)])
    if around.is_on_a_scoreboard:
        rows.append([button(t.text("🚪 Hide me in groups"), LeaveScoreboards())])
    return rows
