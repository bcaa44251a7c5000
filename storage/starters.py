"""A chat remembers who started its latest games, so that players take turns to go first."""

from dataclasses import replace

from rules.dice import fingerprint
from rules.table.lobby import starter
from storage.chats import Chat
from storage.games import StoredGame

_REMEMBERED = 32


def next_starter(chat: Chat, game: StoredGame) -> int:
    """The seat that will start, in a lobby that has at least one.

    Where a lot decides, it is drawn from the seed's hash, which /record shows.
    """
    recency = {key: rank for rank, key in enumerate(chat.starters, 1)}
    last_started = [recency.get(key, 0) for key in game.holders]
    return starter(game.table, int(fingerprint(game.seed), 16), last_started)


def is_by_lot(chat: Chat, game: StoredGame) -> bool:
    return game.table.chosen_starter is None and set(chat.starters).isdisjoint(game.holders)


def noted(chat: Chat, game: StoredGame) -> Chat:
    """Return the chat with this game's starter added as its most recent one."""
    key = game.holders[game.table.running.mover]
    starters = (*(each for each in chat.starters if each != key), key)
    return replace(chat, starters=starters[-_REMEMBERED:])
