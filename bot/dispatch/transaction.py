"""All that one request does in the database, from top to bottom."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from bot.delivery.guard import Slip
from bot.delivery.pace import Urgency
from bot.dispatch import admission, effects, upgrades
from bot.dispatch.effects import Effect
from bot.dispatch.request import Request
from bot.handlers import daily, guests, late, routes
from bot.handlers.response import Response
from bot.handlers.room import Room
from bot.screens import codec, toasts
from storage import blocked, cards, chats, games, messages, players, questions, receipts, timers
from storage.chats import ChatId, Kind
from storage.messages import Role

log = logging.getLogger(__name__)


def run(room: Room, request: Request) -> list[Effect]:
    """Run the request's handler, and return all that must follow the commit."""
    if admission.ignores(room, request):
        if request.route is not routes.ADDED:
            return []
        # A blocked person gets no welcome, but the group can be written to again.
        request = replace(request, route=routes.NEW_RIGHTS)
    found = list(upgrades.searches(room, request))
    if upgrades.must_wait_for_upgrade(room, request):
        return [*found, effects.WaitForUpgrade(request)]
    request = upgrades.without_false_welcome(room, request)

    was_behind = messages.versions_behind(room.db, room.chat)
    _set_aside_if_damaged(room)
    found += _note_heard_from(room)
    found += admission.admit(room, request)
    response = _turn_away(room, request) or _handle(room, request)
    response = _note_tap_on_a_card(room, response)
    found += _delete_unwanted(room, response)
    has_changed = bool(messages.versions_behind(room.db, room.chat) - was_behind)

    found += _redraws(room, request, response, has_changed=has_changed)
    if response.erased:
        found.append(effects.DropReplies(response.erased))
    found += effects.of_response(request, response)
    if request.chat_instance:
        found.append(effects.ShareBudget(request.caller.chat_id, request.chat_instance))
    if request.tap and (has_changed or response.edit or response.send):
        found.append(effects.GuardAgainstRepeat(request.caller.chat_id, request.tap))
    return found


def _set_aside_if_damaged(room: Room) -> None:
    if room.damaged_game:
        log.error("Game %d cannot be read, and is set aside: %s", *room.damaged_game)
        games.set_aside(room.db, room.damaged_game[0])


def _note_heard_from(room: Room) -> Iterator[Effect]:
    """Note what any update tells us, whatever it asks for.

    The chat that it came from may accept our messages again, and the caller's name may have
    changed.
    """
    caller = room.caller
    if caller.from_chat:
        yield effects.RetryNow(caller.chat_id)
        if room.chat.silenced:
            room.change_chat(replace(room.chat, silenced=False))
    if caller.user_id and players.keep_name(room.db, caller.user_id, caller.name):
        yield from map(effects.Redraw, daily.redraw_scoreboards(room))
        if room.seat is not None:
            assert room.game
            room.game = games.load(room.db, room.game.id)
            room.refresh()


def _turn_away(room: Room, request: Request) -> Response | None:
    """Answer a request that is outside ALLOWED_CHATS or has already acted. Otherwise None."""
    t, route, chat_id = room.t, request.route, request.caller.chat_id
    if not route.open_to_all and not admission.is_allowed(room):
        timers.hold(room.db, room.chat)
        if route.is_event:
            return Response()
        log.warning("Chat %s is refused. To let it play, add it to ALLOWED_CHATS.", chat_id)
        words = t.text("This is a private bot. Its owner can allow this chat: {id}", id=chat_id)
        way_in = t.text("If your group plays with me, send /start there, and then come back here.")
        return Response(f"{words}\n{way_in}" if request.caller.private else words)
    if (
        request.receipt
        and not route.is_repeatable
        and not receipts.is_new(room.db, request.receipt)
    ):
        return Response(t.text("Already done") if request.query_id else "")
    return None


def _handle(room: Room, request: Request) -> Response:
    """Answer a late tap or a double tap, and give any other request to its route's handler."""
    route, is_stray = request.route, _is_on_a_stray_copy(room, request)
    if is_stray:
        room.refresh()  # after a restore, the stray copy may have been the only one
    if room.chat.kind is Kind.GROUP and not (route.is_event or route.open_to_all):
        room.remember_chat()
    if not (route.is_event or route is routes.TEXT or request.slip):
        guests.drop_renaming(room)
    response = (
        late.answer(room, request.argument)
        or _slip(room, request)
        or route.handle(room, request.argument)
    )
    if request.query_id and not (response.words or response.url or response.later):
        response = replace(response, words=room.t.text("Done"))
    return replace(response, dismiss=True) if is_stray else response


def _slip(room: Room, request: Request) -> Response | None:
    """The response to the second half of a double tap."""
    if request.slip is Slip.SAME_BUTTON:
        return Response(room.t.text("Already done"))
    return Response(room.t.text("Easy! The buttons have just changed 🙂")) if request.slip else None


def _note_tap_on_a_card(room: Room, response: Response) -> Response:
    """Keep a tapped card's id for another week.

    If Telegram does not let the bot edit the card, an alert that says so replaces the response.
    """
    caller = room.caller
    if caller.inline_id is None or not room.chat.key:
        return response
    cards.note_tap(room.db, room.chat, caller.inline_id, room.now)
    if not cards.rejects_edits(room.db, room.chat):
        return response
    return Response(toasts.cannot_edit(caller.bot_username, room.t), alert=True)


def _is_on_a_stray_copy(room: Room, request: Request) -> bool:
    """Whether the tap is on a stray copy: a lobby or a board that is not a saved message.

    A crash between sending a message and saving its id leaves such a copy in the chat.
    """
    caller, tap = request.caller, request.tap
    if not (tap and caller.button_is_there and codec.act_at_a_table(tap.buttons)):
        return False
    return _tapped_key(room) is None


def _tapped_key(room: Room) -> int | None:
    """The key of the tapped message, if that is a saved one.

    A group's messages stay behind when it is upgraded, and the supergroup uses their ids again. So
    an id that comes from the old group matches nothing.
    """
    if room.caller.tapped is None or room.caller.chat_id != room.chat.telegram_id:
        return None
    return messages.key_of(room.db, room.chat, room.caller.tapped)


def _redraws(
    room: Room, request: Request, response: Response, *, has_changed: bool
) -> Iterator[Effect]:
    """Wake the sender of each chat that has a message to redraw.

    `has_changed` says whether the request has changed a saved message in its own chat.
    """
    if response.old_button:
        yield from _redraw_tapped(room, request)
    if has_changed:
        urgency = Urgency.WHEN_SPARE if response.only_ticks else Urgency.NOW
        yield effects.Redraw(room.chat.telegram_id, urgency)
    yield from map(effects.Redraw, response.other_chats)


def _redraw_tapped(room: Room, request: Request) -> Iterator[Effect]:
    """Redraw a live message that shows an old button, as it can after a backup is restored.

    A card is always redrawn, since it is its chat's only message, and Telegram does not say which
    buttons it shows.
    """
    caller, key = request.caller, _tapped_key(room)
    is_live_board = room.game and key == room.game.message_key and caller.button_is_there
    if key and (is_live_board or not room.chat.can.take_new_messages):
        messages.redraw_unless_behind(room.db, key)
        yield effects.Redraw(caller.chat_id)


def _delete_unwanted(room: Room, response: Response) -> Iterator[Effect]:
    """Arrange to delete the messages that the response no longer wants.

    The deletion is saved, so that it survives a crash. A chat that is erased, upgraded or blocked
    has no sender to act on what is saved, so there the message is deleted at once.
    """
    caller = room.caller
    unwanted: list[tuple[ChatId, int]] = list(response.delete)
    if response.dismiss and caller.button_is_there:
        assert caller.tapped
        unwanted.append((caller.chat_id, caller.tapped))
    for chat_id, message_id in unwanted:
        chat = chats.find_current(room.db, chat_id)  # the handler may have erased the row
        if chat is None or blocked.any_of(room.db, chat_id):
            yield effects.Delete(chat_id, message_id)
        elif (key := messages.key_of(room.db, chat, message_id)) is None:
            messages.add(room.db, chat, Role.OLD, message_id=message_id)
        elif questions.find(room.db, key):  # any other saved message, such as a board, stays
            questions.withdraw(room.db, [key])
