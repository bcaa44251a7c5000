"""The order of the day: playing it in private, and a group's scoreboard of the results."""

from dataclasses import replace
from functools import partial

from bot.handlers.response import Response, refuse
from bot.handlers.room import Room
from bot.screens import links, toasts
from bot.screens.buttons import AskDaily, JoinScoreboard, LeaveScoreboards, OrderMove
from bot.screens.daily import order as screens
from bot.screens.results import is_dramatic
from rules.order import Order, day_of, monday_of
from rules.table.drafting import only_ticks_differ
from rules.table.events import TurnEnded
from rules.table.refusal import Refusal
from storage import admissions, messages, orders, scoreboards
from storage.chats import Chat, ChatId, Kind
from storage.messages import Resend, Role
from storage.players import Player


def daily(room: Room, _: str | AskDaily) -> Response:
    """In private, show today's order. In a group, post the scoreboard or bring it down."""
    if not room.chat.can.take_new_messages:
        return Response(url=links.daily(room.caller.bot_username))
    room.remember_chat()
    if room.caller.private:
        _begin_unless_begun(room, room.person())
    _bring_down(room, Role.ORDER if room.caller.private else Role.SCOREBOARD)
    return Response(room.t.text("The order is below") if room.caller.tapped else "")


def join_scoreboard(room: Room, data: JoinScoreboard) -> Response:
    """Put the tapper on the group's scoreboard, and open the order in their private chat."""
    db, chat, caller, today = room.db, room.chat, room.caller, day_of(room.now)
    if chat.kind is not Kind.GROUP:
        return refuse(room, Refusal.OLD_BUTTON)
    assert caller.tapped, "only a button leads here"
    person = room.person()
    brings_stars = scoreboards.join(db, chat, person) and orders.has_finished_one(db, person)
    if brings_stars and any(
        each.today for each in scoreboards.standings(db, chat, today) if each.person == person
    ):
        scoreboards.note_result(db, chat, today)
    if caller.button_is_there and messages.key_of(db, chat, caller.tapped) is None:
        # The chat shows a copy that we do not know of, and after a restore it may be the only one.
        _bring_down(room, Role.SCOREBOARD)
    elif brings_stars or data.day != today:
        scoreboards.redraw(db, chat)
    # `dismiss` deletes only a stray copy of the scoreboard, never the saved message.
    return Response(url=links.daily(caller.bot_username), dismiss=True)


def move(room: Room, data: OrderMove) -> Response:
    """A tap on an order's board. `dismiss` deletes the board only if it is a stray copy."""
    return replace(_move(room, data), dismiss=True)


def leave_scoreboards(room: Room, _: LeaveScoreboards) -> Response:
    if not room.caller.private:
        return refuse(room, Refusal.OLD_BUTTON)
    groups, message = leave_every_scoreboard(room), messages.daily(room.db, room.chat)
    if message and message.message_id == room.caller.tapped:
        _bring_down(room, Role.ORDER)  # a result may be a photo, which cannot be edited
    words = room.t.text("Groups no longer show your stars. To come back, tap 🧾 in the group.")
    return Response(words, other_chats=groups)


def leave_every_scoreboard(room: Room) -> list[ChatId]:
    """Take the caller off all scoreboards. Returns the groups that these are in."""
    groups = _groups_of(room)
    for group in groups:
        scoreboards.leave(room.db, group, room.person())
    return [group.telegram_id for group in groups]


def redraw_scoreboards(room: Room) -> list[ChatId]:
    """Have each scoreboard that the caller is on edited. Returns the groups that these are in."""
    groups = _allowed_groups_of(room)
    for group in groups:
        scoreboards.redraw(room.db, group)
    return [group.telegram_id for group in groups]


def _allowed_groups_of(room: Room) -> list[Chat]:
    """A group that ALLOWED_CHATS leaves out is shown nothing new."""
    allowed = room.setup.allowed_chats
    return [each for each in _groups_of(room) if admissions.allows_chat(room.db, allowed, each)]


def _groups_of(room: Room) -> list[Chat]:
    person = room.known_person()
    return scoreboards.groups_of(room.db, person) if person else []


def _begin_unless_begun(room: Room, person: Player) -> None:
    """Only a later day gives a new order, so a clock that is set back gives no second try."""
    db, today = room.db, day_of(room.now)
    last_day = orders.latest_day(db, person)
    if last_day is not None and last_day >= today:
        return
    message = messages.daily(db, room.chat)
    if message and message.shown == message.wanted and not orders.has_open(db, person):
        messages.remove(db, message)  # the last result stays in the chat, as a game's ending does
    seed = room.setup.seed()
    orders.begin(db, person, Order.begin(today, partial(room.setup.dice, seed)), seed)


def _bring_down(room: Room, role: Role) -> None:
    """Have the chat's order or scoreboard sent anew, where the caller is."""
    message, here = messages.daily(room.db, room.chat), room.caller.thread
    key = message.key if message else messages.add(room.db, room.chat, role)
    messages.move(room.db, key, here)
    messages.redraw(room.db, key, Resend.SURELY)


def _move(room: Room, data: OrderMove) -> Response:
    db, t = room.db, room.t
    message = messages.daily(db, room.chat) if room.caller.private else None
    stored = orders.latest(db, room.person()) if message else None
    if stored is None or stored.order.day != data.day:
        return Response(t.text("That is an old order. For today's: /daily"))
    assert message, "an order is looked up only if it has a board"
    before, person = stored.order, room.person()
    if before.is_closed:
        return Response(t.text("This order is finished. See you tomorrow!"))
    outcome = before.play(data.action, partial(room.setup.dice, stored.seed), quoted=data.roll)
    if isinstance(outcome, Refusal):
        if room.caller.button_is_there and data.roll != before.table.rolls:
            # The board may show another roll than the database has, as it can after a restore.
            messages.redraw_unless_behind(db, message.key)
        return Response(toasts.refused(outcome, screens.view_of(before, person, t), t))
    order, events = outcome
    orders.save(db, person, order, day_of(room.now))
    messages.redraw(
        db,
        message.key,
        Resend.IF_ALLOWED if order.is_closed else Resend.NO,  # only a new message can be a photo
        interlude=any(isinstance(each, TurnEnded) and is_dramatic(each) for each in events),
    )
    return Response(
        screens.toast(order, data.action, events, screens.view_of(order, person, t)),
        only_ticks=only_ticks_differ(before.table, order.table),
        other_chats=_show_result(room, order) if order.is_closed else (),
    )


def _show_result(room: Room, order: Order) -> list[ChatId]:
    """Have a result put on the caller's scoreboards, where the bot may play. Returns the groups."""
    db, today = room.db, day_of(room.now)
    if order.day < monday_of(today):  # an order that is finished after its week is on no scoreboard
        return []
    groups = _allowed_groups_of(room)
    for group in groups:
        if order.day < today:
            scoreboards.redraw(db, group)
        else:
            scoreboards.show_result(db, group, today)
    return [group.telegram_id for group in groups]
