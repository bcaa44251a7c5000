"""What the board says of the race: where the mover stands, and what a stop would come to."""

from markupsafe import Markup

from bot.screens.screen import lines
from bot.screens.texts import Texts
from bot.screens.view import View
from rules.table.race import Prospect, needed_to_tie, prospect
from rules.table.stakes import after_stop
from rules.turn import fullest_stop


def so_far(view: View) -> Markup | None:
    """What is certain for the mover, whatever they do with this roll."""
    game, t = view.table.running, view.t
    name, left = view.names[game.mover], prospect(game, game.mover)
    if left is Prospect.WON:
        return t.html("🏆 {name} can no longer be caught!", name=name)
    if left is Prospect.LOST:
        return t.html("{name} can no longer win. Bake for fun!", name=name)
    can_win = left is Prospect.OPEN
    said = [] if can_win else [t.html("{name} can no longer win, but can tie.", name=name)]
    said += _needed(view, can_win=can_win) if game.is_last_round else []
    return lines(*said) or None


def if_stopped(view: View) -> Markup | None:
    """What stopping now would decide. If it decides nothing, the forecast, when hints are on."""
    game, t = view.table.running, view.t
    after = after_stop(game)
    if after is None:
        return None
    if after.is_over:
        return _ending(view, after.winners)
    then = prospect(after, game.mover)
    if then is Prospect.OPEN:
        return _forecast(view)
    if then is prospect(game, game.mover):  # `so_far` has said it
        return None
    return {
        Prospect.WON: t.html("🏆 Stop now, and nobody can catch you!"),
        Prospect.TIE_AT_BEST: t.html("Stopping now gives a tie at best."),
        Prospect.LOST: t.html("Stop now, and you can never catch up."),
    }[then]


def _ending(view: View, winners: tuple[int, ...]) -> Markup:
    t = view.t
    if winners == (view.table.running.mover,):
        return t.html("🏆 Stop now, and you win!")
    names = ", ".join(view.names[seat] for seat in winners)
    if len(winners) == 1:
        return t.html("Stop now, and {name} wins.", name=names)
    return t.html("🤝 Stop now, and it is a tie: {names}.", names=names)


def _forecast(view: View) -> Markup | None:
    table, t = view.table, view.t
    winners = view.stakes.forecast if view.stakes else ()
    if not winners or not table.options.hints or table.draft.picker:
        return None
    names = ", ".join(view.names[seat] for seat in winners)
    if len(winners) == 1:
        return t.html("🔮 If nobody takes a risk, {name} wins.", name=names)
    if len(winners) == len(table.seats) > 2:  # in a game of two, the names are just as short
        return t.html("🔮 If nobody takes a risk, you all tie 🤝")
    return t.html("🔮 If nobody takes a risk, it is a tie 🤝: {names}.", names=names)


def _needed(view: View, *, can_win: bool) -> list[Markup]:
    """The pizzas that are still to bake in the last round."""
    table, game, t = view.table, view.table.running, view.t
    if needed_to_tie(game) < 0:
        return [t.html("Already in the lead!")]
    to_tie = needed_to_tie(game) - len(table.drafted.baked)
    if to_tie < 0 and table.draft.bakes:
        return [t.html("That is enough for the lead!")]
    stop = fullest_stop(table.drafted)
    ready = len(stop.bake) if stop else 0
    # Whoever has rolled on cannot stop before another pizza, however many they have.
    ahead, level = _pizzas(max(1, to_tie + 1), ready, t), _pizzas(to_tie, ready, t)
    if game.still_due:
        win = t.html("To take the lead: {pizzas}", pizzas=ahead)
        tie = t.html("To draw level: {pizzas}", pizzas=level)
    else:
        win = t.html("To win: {pizzas}", pizzas=ahead)
        tie = t.html("To tie: {pizzas}", pizzas=level)
    return ([win] if can_win else []) + ([tie] if to_tie >= max(1, ready) else [])


def _pizzas(needed: int, ready: int, t: Texts) -> str:
    """The pizzas that are `ready` to bake from this roll are named apart from those to come."""
    more = "🍕" * (needed - ready)
    if not ready:
        # Translators: this and the next two follow "To win:" or "To tie:".
        return t.text("{pizzas} more", pizzas=more)
    if not more:
        return t.ntext("this pizza is enough", "these pizzas are enough", ready)
    return t.ntext("this one and {pizzas} more", "these two and {pizzas} more", ready, pizzas=more)
