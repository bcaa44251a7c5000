"""What the one who tapped is told: what happened, or why nothing did."""

from collections.abc import Sequence

from bot.screens.names import level_name
from bot.screens.texts import Texts
from bot.screens.view import View
from rules.game import MAX_PLAYERS
from rules.record import Change, End, Presence
from rules.table import actions
from rules.table.actions import Action
from rules.table.events import Event, Played, TurnEnded
from rules.table.refusal import Refusal
from rules.table.state import Page
from storage.chats import Kind


def refused(refusal: Refusal, view: View | None, t: Texts) -> str:
    if view and view.table.game and (words := _about_the_turn(refusal, view, t)):
        return words
    if refusal is Refusal.NOT_SEATED and view and view.table.game is None:
        return t.text("Take a seat first: tap 🙋")
    if refusal is Refusal.TOO_FEW and view and view.kind is Kind.PRIVATE:
        return t.text("It takes two to play. Add a computer or a guest.")
    if (
        refusal in {Refusal.HOST_ONLY, Refusal.HOST_OR_ADMIN}
        and view
        and view.table.host is not None
    ):
        host = view.names[view.table.host]
        if refusal is Refusal.HOST_ONLY:
            return t.text("Only the host, {name}, can do that", name=host)
        return t.text("Only the host, {name}, or a chat admin can do that", name=host)
    return {
        Refusal.NO_GAME: t.text("No game is on. Start one: /newgame"),
        Refusal.OLD_BUTTON: t.text("That is an old button"),
        Refusal.STARTED_WITHOUT_YOU: t.text("The game has begun. To take a seat, send /join"),
        Refusal.STARTED_WITH_YOU: t.text("The game has moved on"),
        Refusal.TURN_HAS_PASSED: t.text("The game has moved on"),
        Refusal.ROLLED_SINCE: t.text("The game has moved on"),
        Refusal.SEATS_HAVE_MOVED: t.text("The line-up has just changed"),
        Refusal.ALREADY_SO: t.text("Already done"),
        Refusal.NOT_SEATED: t.text("You are not at the table. To take a seat: /join"),
        Refusal.ALREADY_SEATED: t.text("You are already at the table"),
        Refusal.ALREADY_AWAY: t.text("You have stepped away already"),
        Refusal.REMOVED: t.text("You were removed from this game. Join the next one!"),
        Refusal.TABLE_FULL: t.text("All {n} seats are taken", n=MAX_PLAYERS),
        Refusal.TOO_FEW: t.text("It takes two to play. Wait for a friend, or add a computer."),
        Refusal.WAITING: t.text("The game is waiting for another player"),
        Refusal.HOST_ONLY: t.text("Only a chat admin can do that"),
        Refusal.HOST_OR_ADMIN: t.text("Only a chat admin can do that"),
        Refusal.PLAYER_OR_ADMIN: t.text("Only a player or a chat admin can do that"),
        Refusal.NO_TURN_YET: t.text(
            "Only a player who has had a turn, or a chat admin, can do that"
        ),
        Refusal.GUEST_REMOVED: t.text("That guest was removed from this game"),
        Refusal.NOBODY_TO_INVITE: t.text("There is nobody left to call"),
        Refusal.ALREADY_GATHERED: t.text("Everyone has been called already"),
        Refusal.NOT_YOUR_GUEST: t.text("That is somebody else's guest"),
        Refusal.DID_NOT_PLAY: t.text(
            "The rematch is for the players. For a game of your own: /newgame"
        ),
        Refusal.NOT_YOUR_TURN: t.text("It's not your turn"),
        Refusal.NOBODY_ALLOWED: t.text(
            "This is a private bot. A game starts only with somebody whom its owner has allowed."
        ),
        Refusal.NOTHING_KEPT: t.text("Tick a die first, or bake a pizza"),
        Refusal.EMPTY_HAND: t.text("Leave at least one die to roll"),
        Refusal.NOTHING_BAKED: t.text("You can stop only right after baking a pizza"),
        Refusal.ALREADY_BAKED: t.text("That pizza is already baked"),
        Refusal.MISSING_DICE: t.text("Those dice are no longer on the table"),
        Refusal.NOTHING_TO_UNDO: t.text("There is nothing to undo"),
        Refusal.HINTS_OFF: t.text("Hints are turned off in /settings"),
        Refusal.YOUR_OWN_TURN: t.text("That button is for the others. It's your turn!"),
        Refusal.NOT_IDLE: t.text("No need: the game is moving"),
        Refusal.ALREADY_NUDGED: t.text("The reminder has been sent"),
    }[refusal]


def _about_the_turn(refusal: Refusal, view: View, t: Texts) -> str | None:
    """The tapper's board may be seconds behind, so these say how the game stands now."""
    game = view.table.running
    mover = view.names[game.mover]
    return {
        Refusal.NOT_YOUR_TURN: t.text("It's {name}'s turn", name=mover),
        Refusal.STARTED_WITH_YOU: t.text("We have begun! It's {name}'s turn", name=mover),
        Refusal.TURN_HAS_PASSED: t.text("Now it's {name}'s turn", name=mover),
        Refusal.ROLLED_SINCE: t.text("New roll: {dice}", dice=game.turn.rolled.emoji),
    }.get(refusal)


def over(view: View) -> str:
    """How a table was closed, for somebody who has tapped one of its buttons since."""
    t = view.t
    if view.table.called_off:
        return t.text("The game is called off.")
    winner, *tied = view.table.running.winners
    if tied:
        return t.text("The game has ended in a tie")
    return t.text("The game is over. {name} wins!", name=view.names[winner])


def refused_without_commands(refusal: Refusal, view: View | None, username: str, t: Texts) -> str:
    """A refusal's words on a card, which has no commands or admins to point to."""
    anew = t.text("For a new game, type @{bot} in this chat.", bot=username)
    if view is None or refusal is Refusal.NO_GAME:
        return t.text("This game is over.") + " " + anew
    match refusal:
        case (
            Refusal.STARTED_WITHOUT_YOU
            | Refusal.NOT_SEATED
            | Refusal.PLAYER_OR_ADMIN
            | Refusal.NO_TURN_YET
        ) if view.table.game:
            return t.text("This game has begun without you.") + " " + anew
        case Refusal.PLAYER_OR_ADMIN:
            refusal = Refusal.NOT_SEATED
        case Refusal.HOST_OR_ADMIN:
            refusal = Refusal.HOST_ONLY
        case Refusal.DID_NOT_PLAY | Refusal.HINTS_OFF:
            refusal = Refusal.OLD_BUTTON
    return refused(refusal, view, t)


def cannot_edit(username: str, t: Texts) -> str:
    anew = t.text("For a new game, type @{bot} in this chat.", bot=username)
    return t.text("Telegram does not let me update this message.") + " " + anew


def done(action: Action, events: Sequence[Event], view: View) -> str:
    """The toast for an accepted action.

    `view` is the table after it. The board may be seconds behind, so the toast gives the whole
    result.
    """
    t = view.t
    if any(isinstance(e, Change) and e.what is Presence.RETURNED for e in events):
        return t.text("Welcome back!")
    if isinstance(action, actions.MoverAction):
        return _moved(action, events, view)
    match action:
        case actions.Join():
            return t.text("You're in!")
        case actions.Leave():
            return t.text("You have left the table")
        case actions.AddComputer() | actions.AddGuest():
            return t.text("{name} is in!", name=view.names[-1])
        case actions.SetLevel():
            return t.text("Level: {level}", level=level_name(action.level, t))
        case actions.ChooseStarter():
            return t.text("{name} starts", name=view.names[action.seat])
        case actions.Start():
            return t.text("{name} starts", name=view.names[view.table.running.mover])
        case actions.AskName():
            return t.text("Send the guest's name as a reply")
        case actions.Gather() | actions.Nudge():
            return t.text("Calling!")
        case actions.Show(Page.SETTINGS):
            return t.text("⚙️ Settings")
        case actions.Show(Page.LANGUAGES):
            return f"🌐 {t.own_name}"
        case actions.Show(Page.SEATS):
            return t.text("👥 Line-up")
        case actions.Skip():
            return t.text("The turn is skipped")
    return t.text("Done")


def _moved(action: actions.MoverAction, events: Sequence[Event], view: View) -> str:
    table, t = view.table, view.t
    if ended := next((event for event in events if isinstance(event, TurnEnded)), None):
        if ended.end is End.BUST:
            return t.text("🔥 Rolled {dice}. Bust!", dice=ended.roll.emoji)
        return t.ntext("🍕 You take {n} token!", "🍕 You take {n} tokens!", ended.tokens)
    if played := next((event for event in events if isinstance(event, Played)), None):
        rolled = t.text("Rolled: {dice}", dice=table.running.turn.rolled.emoji)
        return f"{'🍕' * len(played.step.bake)} {rolled}".lstrip()
    match action:
        case actions.Bake(pizza):
            return t.text("🍕 Ready: {dice}", dice=pizza.dice.emoji)
        case actions.Unbake():
            return t.text("Undone")
        case actions.Toggle() if table.draft.picks:
            return t.text("To keep: {dice}", dice=table.draft.picked.emoji)
        case actions.Toggle() | actions.Picker(open=True):
            return t.text("Tick the dice to keep.")
    return t.text("Back to the quick moves")


def went_wrong(t: Texts) -> str:
    return t.text("Something went wrong on my side. Please try again.")
