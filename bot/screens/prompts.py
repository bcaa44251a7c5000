"""Short messages that ask something, or invite somebody."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.screens import buttons
from bot.screens.names import mention, name_of
from bot.screens.screen import Screen, Style, button, in_rows, lines
from bot.screens.texts import Texts
from bot.screens.view import View
from rules.game import MAX_PLAYERS
from rules.table.actions import Join
from rules.table.removal import Consequence, consequences
from rules.table.seats import Status
from storage.chats import Kind
from storage.players import Player

# Telegram notifies only this many of the people whom one message mentions.
MENTIONS_THAT_NOTIFY = 5


def plain_message(text: str) -> Screen:
    return Screen(Markup.escape(text))


def game_is_on(view: View, asker: int, their_seat: int | None) -> Screen:
    t = view.t
    go_on = button(t.text("Go on with it"), buttons.GoOn(view.game_id, asker), Style.BLUE)
    end = buttons.EndGame(view.game_id, replace=True)
    seats = view.table.seats
    has_room = (
        len(seats) < MAX_PLAYERS if their_seat is None else seats[their_seat].status is Status.AWAY
    )
    sit = (
        [[button(t.text("🙋 I'm in"), buttons.SitDown(view.game_id), Style.GREEN)]]
        if has_room
        else []
    )
    return Screen(
        t.html("A game is already on. Playing: {names}", names=", ".join(view.names)),
        [*sit, [go_on], [button(t.text("End it and start anew"), end, Style.RED)]],
    )


def really_end(view: View, asker: int) -> Screen:
    t = view.t
    end = button(t.text("Yes, end it"), buttons.EndGame(view.game_id, replace=False), Style.RED)
    return Screen(
        t.html("End the game? Nobody wins, and it will not count."),
        [[end, button(t.text("No, play on"), buttons.GoOn(view.game_id, asker))]],
    )


def whom_to_remove(view: View, asker: int) -> Screen:
    t, table = view.t, view.table
    people = (index for index, seat in enumerate(table.seats) if seat.is_person)
    but = next(people, None) if view.kind is Kind.PRIVATE else None  # the only person there
    told = {seat: each for seat, each in consequences(table).items() if seat != but}
    choices = (
        button(
            view.name_labels("❌")[index],
            buttons.RemovePlayer(
                view.game_id, index, table.seating, told[index].code if index in told else 0
            ),
        )
        for index, seat in enumerate(table.seats)
        if seat.status is not Status.REMOVED and index != but
    )
    return Screen(
        lines(
            t.html("Who is to be removed? They cannot come back in this game."),
            t.html("Their tokens still count, so they may yet win.") if table.game else None,
            *(_if_removed(view, seat, each) for seat, each in told.items()),
        ),
        [
            *in_rows(choices, 2),
            [button(t.text("Nobody"), buttons.RemoveNobody(view.game_id, asker))],
        ],
    )


def _if_removed(view: View, seat: int, then: Consequence) -> Markup:
    t, name, mover = view.t, view.names[seat], view.names[view.table.running.mover]
    winners = ", ".join(view.names[each] for each in then.winners)
    if then.tokens:
        turn = t.nhtml(
            "⚠️ If it is {name}, the turn ends, and {mover} takes {n} token.",
            "⚠️ If it is {name}, the turn ends, and {mover} takes {n} tokens.",
            then.tokens,
            name=name,
            mover=mover,
        )
    else:
        turn = t.html("⚠️ If it is {name}, the turn ends with no tokens.", name=name)
    if len(then.winners) > 1:
        game = t.html("That ends the game in a tie: {names}.", names=winners)
    elif then.winners:
        game = t.html("That ends the game, and {name} wins.", name=winners)
    else:
        game = t.html("That does not end the game.")
    return turn + " " + game


def really_forget(user_id: int, name: str, t: Texts) -> Screen:
    yes = button(t.text("Yes, erase"), buttons.Forget(user_id, sure=True), Style.RED)
    return Screen(
        t.html(
            "{name}, erase all that I know of you?\n"
            "You leave your running games. Your name, id, statistics and guests are erased in "
            "every chat, and your private games are deleted. This cannot be undone.",
            name=name_of(Player(0, user_id, name), t),
        ),
        [[yes, button(t.text("No"), buttons.Forget(user_id, sure=False))]],
    )


def invitation(view: View, people: Sequence[Player]) -> Screen:
    t = view.t
    rows = [
        [view.button(t.text("🙋 I'm in"), Join(), Style.GREEN)],
        [
            button(t.text("🔕 Don't call me"), buttons.Quiet(on=True)),
            button(t.text("🔔 Do call me"), buttons.Quiet(on=False)),
        ],
    ]
    mentions = Markup(", ").join(mention(person, view.label(person)) for person in people)
    return Screen(t.html("📣 {names}, the oven is hot! A game?", names=mentions), rows)


def record_file(
    game_id: int, content: bytes, fingerprint: str, to_come: Markup | None, t: Texts
) -> Screen:
    caption = t.html(
        "The last finished game, with the seed of its dice. "
        "<code>pizza-marathon verify</code> replays it.\n"
        "The seed's hash, as /record gave it before the end:\n<code>{hash}</code>",
        hash=fingerprint,
    )
    return Screen(
        lines(caption, to_come),
        document=(f"pizza-marathon-{game_id}.json", content),
        instead=lines(t.html("I may not send files in this chat."), to_come),
    )


def dice_to_come(fingerprint: str, t: Texts) -> Markup:
    return t.html(
        "🔒 The dice of the game now open are sealed. The hash of their seed:\n<code>{hash}</code>",
        hash=fingerprint,
    )
