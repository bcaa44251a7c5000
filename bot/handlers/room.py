"""One chat during one transaction: its settings, its live game, and the way to change them."""

import logging
from collections.abc import Callable, Set
from dataclasses import dataclass, replace
from functools import partial
from sqlite3 import Connection

from bot.handlers import saving
from bot.handlers.caller import Caller
from bot.handlers.chance import DiceSource, SeedSource
from bot.screens import names
from bot.screens.texts import Texts, closest, texts_for
from bot.screens.view import View
from bot.timers.due import timer_after
from rules.record import Change, Presence
from rules.table import actions
from rules.table.actions import Action
from rules.table.apply import apply
from rules.table.events import Event, Seated, Unseated
from rules.table.refusal import Refusal
from rules.table.seats import Actor
from rules.table.state import Table
from storage import (
    admissions,
    chats,
    evenings,
    games,
    messages,
    orders,
    players,
    questions,
    removals,
    starters,
)
from storage.chats import Chat, ChatId
from storage.games import Roster, StoredGame
from storage.messages import MAIN, Resend, Role
from storage.players import Player
from storage.questions import Objection, Question, Subject
from storage.saved.errors import Unreadable

log = logging.getLogger(__name__)
Events = tuple[Event, ...]
# A player, or a function that makes their row. The function runs only if they do get a seat.
Newcomer = Player | Callable[[], Player]


@dataclass(frozen=True, slots=True)
class Setup:
    """What all rooms share. It is passed in, so that tests can script the dice."""

    seed: SeedSource
    dice: DiceSource
    think: float  # how long a computer's board stays up before it moves
    allowed_chats: Set[int]  # empty if the bot plays in every chat


class Room:
    """Making a room only reads. `game` is the chat's live game, or the one that has just closed."""

    def __init__(self, db: Connection, caller: Caller, now: float, setup: Setup) -> None:
        self.db, self.caller, self.now, self.setup = db, caller, now, setup
        # A chat gets its row only when there is something to remember.
        self.chat = chats.find(db, caller.chat_id) or Chat(0, caller.chat_id)
        self.game: StoredGame | None = None
        # The id of a live game that cannot be read, and what is wrong with it.
        self.damaged_game: tuple[int, Unreadable] | None = None
        if game_id := games.live_id(db, self.chat):
            try:
                self.game = games.load(db, game_id)
            except Unreadable as error:
                self.damaged_game = (game_id, error)
        if caller.topics_are_off:
            self._take_topics_for_the_main_chat()

    @property
    def chat_texts(self) -> Texts:
        """The language of what the whole chat sees."""
        return texts_for(self.chat.language or self.caller.language)

    @property
    def t(self) -> Texts:
        """The texts for the response.

        A toast is for one person, so it is in their language if the bot speaks that.
        """
        own = closest(self.caller.language) if self.caller.tapped else None
        return texts_for(own) if own and not self.caller.private else self.chat_texts

    @property
    def view(self) -> View:
        """The live game, in the language of the answer."""
        assert self.game, "there is a game to look at"
        return self.view_of(self.game)

    def view_of(self, game: StoredGame) -> View:
        return View.of(game, self.chat, players.regulars(self.db, self.chat), self.t)

    @property
    def chat_view(self) -> View:
        """The live game, in the language of the chat."""
        return replace(self.view, t=self.chat_texts)

    @property
    def labels(self) -> dict[int, str]:
        return names.labels(players.regulars(self.db, self.chat), self.chat_texts)

    @property
    def seat(self) -> int | None:
        """The caller's seat in the live game."""
        return self.game.seat_of(self.caller.user_id) if self.game else None

    @property
    def game_is_on(self) -> bool:
        """Whether the chat has a table that is past its lobby."""
        return self.game is not None and self.game.table.game is not None

    def due_game(self, by: float) -> StoredGame | None:
        """The live game, if its timer had run out by then."""
        due_at = self.game.due_at if self.game else None
        return self.game if due_at is not None and due_at <= by else None

    def has(self, game_id: int) -> bool:
        return self.game is not None and self.game.id == game_id

    def remember_chat(self) -> None:
        """A chat starts in the language of the first person to address the bot in one of ours."""
        if not self.chat.key:
            self.chat = chats.add(self.db, self.caller.chat_id, closest(self.caller.language))
        elif not self.chat.language and (language := closest(self.caller.language)):
            is_onlooker = self.game_is_on and self.seat is None
            if not is_onlooker:
                self.change_chat(replace(self.chat, language=language))

    def change_chat(self, chat: Chat) -> None:
        if chat.language != self.chat.language:
            self.refresh()
            self._refresh_daily()
        chats.save(self.db, chat)
        self.chat = chat

    def open_lobby(
        self, table: Table | None = None, roster: Roster = (), *, in_place: bool = False
    ) -> None:
        """Open a lobby in a new message, or `in_place` of the message that was tapped.

        In a chat that takes no new messages, the lobby always replaces the tapped message.
        """
        self.remember_chat()
        db, chat, caller = self.db, self.chat, self.caller
        table, seed = table or Table(chat.options), self.setup.seed()
        game_id = games.add(db, chat, table, seed, self.now)
        old = caller.tapped if in_place or not chat.can.take_new_messages else None
        key = messages.add(
            db, chat, Role.TABLE, caller.thread, game_id=game_id, message_id=old, rings=not old
        )
        empty = StoredGame(game_id, table, (), seed, key, caller.thread, self.now, self.now)
        self.game = replace(empty, roster=tuple(each and self._welcome(each) for each in roster))
        games.save(db, empty, self.game)
        log.info("Game %d: lobby opened in chat %s", game_id, chat.telegram_id)

    def ask(
        self, subject: Subject, guest: Player | None = None, objection: Objection | None = None
    ) -> None:
        """Have a question put to the caller, where they are."""
        caller, guest_id = self.caller, guest.id if guest else None
        question = Question(subject, caller.asker, self.now, guest_id, objection)
        game_id = self.game.id if self.game else None
        questions.add(self.db, self.chat, caller.thread, game_id, question)

    def refresh(self) -> None:
        """Have the lobby or the board drawn again, for a change that is not on the table."""
        if self.game:
            messages.redraw(self.db, self.game.message_key)

    def bring_down(self) -> None:
        """Have the lobby or the board sent again, at the end of its chat or topic."""
        game, here = self.game, self.caller.thread
        if game is None:
            return
        # Among the comments on a post, a new message must reply to a recent one. Only a caller who
        # is in those comments gives the bot such a message.
        can_send = here == game.thread if game.thread.comments else self.chat.can.take_new_messages
        if game.thread.comments and can_send:
            messages.move(self.db, game.message_key, here)
        messages.redraw(self.db, game.message_key, Resend.SURELY if can_send else Resend.NO)

    def act(
        self,
        action: Action,
        *,
        quoted: int | None = None,
        actor: Actor | None = None,
        newcomer: Newcomer | None = None,
    ) -> Events | Refusal:
        """Play an action by the rules and save it, as the caller or as `actor`.

        Returns the events, or the refusal. `quoted` is the roll's number that the action was meant
        for. If the action adds a seat, `newcomer` takes it, or by default the caller.
        """
        before = self.game
        if before is None:
            return Refusal.NO_GAME
        self.remember_chat()
        if barred := self._bar_against(action, newcomer):
            return barred
        if isinstance(action, actions.Start) and before.table.seats:
            action = actions.Start(starters.next_starter(self.chat, before))
        outcome = apply(
            before.table,
            actor or Actor(self.seat, self.caller.admin),
            action,
            partial(self.setup.dice, before.seed),
            quoted=quoted,
        )
        if isinstance(outcome, Refusal):
            return outcome
        table, events = outcome
        if isinstance(action, actions.Remove):
            self._bar(before, action.seat)
        roster = self._roster_after(before.roster, table, events, newcomer or self.person)
        timer = timer_after(before, table, action, self.setup.think)
        after = replace(before, table=table, roster=roster, timer=timer)
        if isinstance(action, actions.Start):
            evenings.carry_over(self.db, self.chat, after, self.now)
            self.change_chat(starters.noted(self.chat, after))
        self.game = saving.save(self.db, self.chat, before, after, action, events, self.now)
        return events

    def person(self) -> Player:
        """The caller's row, made if need be."""
        assert self.caller.user_id is not None, "only a person is given a seat"
        return players.person(self.db, self.caller.user_id, self.caller.name)

    def known_person(self) -> Player | None:
        return None if self.caller.user_id is None else players.find(self.db, self.caller.user_id)

    def other_room(self, chat_id: ChatId) -> "Room":
        """The same caller in another chat.

        If that chat's messages change, the response must list it in `other_chats`.
        """
        return Room(self.db, replace(self.caller, chat_id=chat_id), self.now, self.setup)

    def _take_topics_for_the_main_chat(self) -> None:
        """Once topics are turned off, their messages are shown with the rest.

        Those messages keep their thread's id, which makes them look like comments on a post.
        """
        game, here = self.game, self.caller.thread
        if game and not game.thread.comments:
            self.game = replace(game, thread=MAIN)
        if here.id and messages.was_topic(self.db, self.chat, here.id):
            self.caller = replace(self.caller, thread=MAIN)

    def _refresh_daily(self) -> None:
        """Redraw a scoreboard or an order's board. A result, like an ending, stays as it is."""
        message, person = messages.daily(self.db, self.chat), self.known_person()
        is_open = person and orders.has_open(self.db, person)
        if message and (message.role is Role.SCOREBOARD or is_open):
            messages.redraw(self.db, message.key)

    def _bar(self, game: StoredGame, seat: int) -> None:
        """Keep out somebody who is removed, unless the caller removes themself or their guest."""
        player = game.roster[seat]
        if player and game.table.holder(seat) != self.seat:
            removals.add(self.db, game, player)

    def _bar_against(self, action: Action, newcomer: Newcomer | None) -> Refusal | None:
        assert self.game
        if isinstance(action, actions.Join):
            person = Player(0, self.caller.user_id, self.caller.name)
            return Refusal.REMOVED if removals.has(self.db, self.game, person) else None
        if isinstance(action, actions.Start) and not (self.game.table.game or self._may_start()):
            return Refusal.NOBODY_ALLOWED
        is_barred = isinstance(newcomer, Player) and removals.has(self.db, self.game, newcomer)
        return Refusal.GUEST_REMOVED if is_barred else None

    def _may_start(self) -> bool:
        """Outside ALLOWED_CHATS, as on a card, a game needs an allowed person at the table."""
        assert self.game
        db, allowed = self.db, self.setup.allowed_chats
        people = [player.user_id for player in self.game.roster if player and player.user_id]
        return admissions.allows_chat(db, allowed, self.chat) or any(
            admissions.allows_person(db, allowed, user_id) for user_id in people
        )

    def _roster_after(
        self, roster: Roster, table: Table, events: Events, newcomer: Newcomer
    ) -> Roster:
        seats = list(roster)
        for event in events:
            if isinstance(event, Unseated):
                del seats[event.seat]
            elif isinstance(event, Seated):
                seats.append(None if table.seats[event.seat].level else self._welcome(newcomer))
            elif isinstance(event, Change) and event.what is Presence.RETURNED:
                self._welcome(self.person)
        return tuple(seats)

    def _welcome(self, newcomer: Newcomer) -> Player:
        player = newcomer if isinstance(newcomer, Player) else newcomer()
        players.note_regular(self.db, self.chat, player, self.now)
        return player
