"""Hints and the review. The solver is asked after the commit, so it holds up no tap."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from bot.handlers.response import Response, refuse, show
from bot.handlers.room import Room
from bot.screens import advice as words
from bot.screens.buttons import AskLuck, AskReview
from bot.screens.prompts import plain_message
from bot.screens.texts import Texts
from bot.screens.view import View
from bot.solver import OutOfOrder, Solver, Unavailable
from rules.record import Record
from rules.strategy.values import Review
from rules.table.refusal import Refusal
from storage import games, players, records

# An alert is the tap's one answer, so it waits for the solver. Telegram allows about 15 s.
ALERT_PATIENCE = 8.0
# A review may be asked for again after this many seconds, when its chart may be far up the chat.
REVIEW_AGAIN_AFTER = 3600


def hint(view: View, t: Texts) -> Response:
    async def ask(solver: Solver) -> str:
        advice = await solver.advise(view.table.running, view.table.draft.bakes)
        return words.hint(advice, view, t)

    return Response(later=partial(_alert, ask=ask, t=t))


def review(room: Room, data: AskReview) -> Response:
    found, t = _finished(room, data.game), room.t
    if found is None:
        return refuse(room, Refusal.OLD_BUTTON)
    (_, record), chat_key, chat_texts = found, room.chat.key, room.chat_texts
    if _has_fresh_chart(room, data.game):
        return Response(t.text("The review has been asked for: see below"))

    async def draw(solver: Solver) -> Response:
        try:
            reviewed = await solver.review(record, chat_key)
            chart = await solver.chart(reviewed)
        except OutOfOrder:
            return show(plain_message(_out_of_order(chat_texts)))
        except Unavailable:
            sorry = chat_texts.text("The review did not come out. Please ask again in a moment.")
            return show(plain_message(sorry))
        return Response(then=partial(_review, game_id=data.game, reviewed=reviewed, chart=chart))

    return Response(t.text("Drawing the chart…"), later=draw)


def _review(room: Room, game_id: int, reviewed: Review, chart: bytes) -> Response:
    """The names are read afresh, since somebody may have had theirs erased meanwhile."""
    found = _finished(room, game_id)
    if found is None or _has_fresh_chart(room, game_id):
        return Response()
    # A chart counts only once it has arrived, so that the next tap makes up for one that is lost.
    note = partial(games.note_review, game_id=game_id, at=room.now)
    return Response(send=[words.review(*found, reviewed, chart)], on_arrival=note)


def _has_fresh_chart(room: Room, game_id: int) -> bool:
    last = games.reviewed_at(room.db, game_id)
    return last is not None and abs(room.now - last) < REVIEW_AGAIN_AFTER


def luck(room: Room, data: AskLuck) -> Response:
    found, t = _finished(room, data.game), room.t
    if found is None:
        return refuse(room, Refusal.OLD_BUTTON)
    (view, record), chat_key = found, room.chat.key
    own = games.load(room.db, data.game).seat_of(room.caller.user_id)
    if own is None:
        return Response(t.text("That is for those who played this game"))
    seat = own if data.guest < 0 else data.guest
    if seat not in view.table.party(own):
        return refuse(room, Refusal.NOT_YOUR_GUEST)

    async def ask(solver: Solver) -> str:
        reviewed = await solver.review(record, chat_key)
        return words.luck(reviewed.accounts[seat], t)

    return Response(later=partial(_alert, ask=ask, t=t))


def _finished(room: Room, game_id: int) -> tuple[View, Record] | None:
    if games.finished_at(room.db, room.chat, game_id) is None:
        return None
    view = View.of(
        games.load(room.db, game_id),
        room.chat,
        players.regulars(room.db, room.chat),
        room.chat_texts,
    )
    return view, records.of_game(room.db, game_id, room.chat.telegram_id)


async def _alert(solver: Solver, ask: Callable[[Solver], Awaitable[str]], t: Texts) -> Response:
    try:
        async with asyncio.timeout(ALERT_PATIENCE):
            return Response(await ask(solver), alert=True)
    except OutOfOrder:
        return Response(_out_of_order(t), alert=True)
    except (TimeoutError, Unavailable):
        return Response(t.text("💡 I am too busy to think. Ask again in a moment!"), alert=True)


def _out_of_order(t: Texts) -> str:
    return t.text("🛠 Hints and reviews are out of order just now. Please try again later.")
