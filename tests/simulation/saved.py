"""The games and the orders as the database has them."""

import json
import sqlite3
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

_GAMES = (
    "SELECT games.id, telegram_id, inline_id, status, state"
    " FROM games JOIN chats ON chats.id = games.chat_key LEFT JOIN awake_cards USING (chat_key)"
)
_SEATS = "SELECT game_id, seat, user_id, name FROM seats JOIN players ON id = player_id"
_ORDERS = (
    "SELECT user_id, day, stars, is_late, turns, state, seed, name"
    " FROM orders JOIN players ON id = player_id ORDER BY day"
)
_ON_SCOREBOARDS = (
    "SELECT telegram_id, user_id FROM scoreboard_players AS listed"
    " JOIN chats ON chats.id = listed.chat_key JOIN players ON players.id = player_id"
    " WHERE user_id NOT IN blocked"
)
_MESSAGES = "SELECT telegram_id, message_id, role FROM messages JOIN chats ON chats.id = chat_key"


class _Table:
    """What a game and an open order have in common. Both have a `state`."""

    @cached_property
    def play(self):
        """None in a lobby."""
        return self.state.get("game")

    @cached_property
    def roll(self):
        return self.play["rolls"] if self.play else 0

    @cached_property
    def dice_in_play(self):
        """The roll without what the picker has baked. Dice that are set aside are used first."""
        baked = Counter("".join(self.state.get("bakes", ())))
        return Counter(self.play["rolled"]) - (baked - Counter(self.play["aside"]))


@dataclass(frozen=True)
class Order(_Table):
    person: int  # Telegram's id
    day: int
    stars: int | None  # None while it is open
    is_late: int
    turns: tuple[int, ...]
    saved_state: str
    seed: bytes | None
    name: str

    @cached_property
    def state(self):
        return json.loads(self.saved_state)


@dataclass(frozen=True, eq=False)
class Game(_Table):
    id: int
    chat: int | str
    status: str
    state: dict
    people: dict[int, int | None]  # Telegram's ids, by seat
    names: dict[int, str | None]

    @cached_property
    def limit(self):
        return self.state["options"].get("time_limit")

    @cached_property
    def idle(self):
        """1 once 🔔 is offered, and 2 once ⏭ is."""
        return self.state.get("idle", 0)

    @cached_property
    def is_reminded(self):
        return self.state.get("nudged", False)

    @cached_property
    def shows_its_front(self):
        """The picker and a lobby's other pages may leave the players out, to fit a phone."""
        return not any(self.state.get(part) for part in ("page", "picker", "bakes"))

    @cached_property
    def present(self):
        seats = enumerate(self.state["seats"])
        return [index for index, seat in seats if seat.get("status", "present") == "present"]

    @cached_property
    def mover(self):
        """The seat that the table waits for."""
        seats, present = self.state["seats"], self.present
        has_quorum = len(present) > 1 and any("level" not in seats[each] for each in present)
        if not (self.status == "live" and self.play and has_quorum):
            return None
        return min(present, key=lambda seat: (seat - self.play["due"]) % len(seats))

    @cached_property
    def awaited(self):
        """The id of the person who is to move, for themselves or for a guest."""
        if self.mover is None:
            return None
        return self.people.get(self.state["seats"][self.mover].get("owner", self.mover))

    @cached_property
    def others_wait(self):
        waiting = {self.people.get(seat) for seat in self.present} - {None, self.awaited}
        return bool(self.awaited and waiting)


class Saved:
    def __init__(self, path):
        self.db = sqlite3.connect(path, isolation_level=None)
        self._version = None
        self._chat_ids = {}  # Telegram's, which the database forgets when a card sleeps
        self.refresh()

    def close(self):
        self.db.close()

    def rows(self, sql, *values):
        return self.db.execute(sql, values).fetchall()

    def refresh(self):
        """Read what has been committed since the last look, by the bot or through `rows`."""
        version = (self.rows("PRAGMA data_version"), self.db.total_changes)
        if version == self._version:
            return
        self._version, self.games, self.orders = version, {}, {}
        for game_id, key, inline_id, status, state in self.rows(_GAMES):
            chat = self._chat_ids.setdefault(key, inline_id or key)
            self.games[game_id] = Game(game_id, chat, status, json.loads(state), {}, {})
        for game_id, seat, user_id, name in self.rows(_SEATS):
            game = self.games[game_id]
            game.people[seat], game.names[seat] = user_id, name
        for person, day, stars, is_late, turns, *rest in self.rows(_ORDERS):
            taken = tuple(map(int, turns))
            self.orders[person, day] = Order(person, day, stars, is_late, taken, *rest)
        self._listed, self._messages = self.rows(_ON_SCOREBOARDS), self.rows(_MESSAGES)

    def newest_order(self, person_id):
        return next((e for e in reversed(self.orders.values()) if e.person == person_id), None)

    def on_scoreboard(self, venue):
        """The ids of those who are on it, but for any whom the owner has blocked."""
        return {person for chat, person in self._listed if chat in venue.ids}

    def has_scoreboard(self, venue):
        return any(chat in venue.ids and role == "scoreboard" for chat, _, role in self._messages)

    def has_message(self, venue, message):
        return any(row[:2] == (venue.ids[-1], message.id) for row in self._messages)

    def live_game(self, venue):
        live = (game for game in self.games.values() if game.status == "live")
        return next((game for game in live if game.chat in venue.ids), None)

    def was_timed_out(self, game):
        """Whether the timer has skipped the turn that was in play in this earlier state."""
        bodies = self.rows("SELECT body FROM events WHERE game_id = ?", game.id)
        log = (json.loads(body) for (body,) in bodies)
        return any(each[:2] == ["turn", game.play["turns"]] and each[-1] == "time" for each in log)
