"""A group that has become a supergroup: a new Telegram id for the same chat."""

from dataclasses import replace
from sqlite3 import Connection

from storage import chats, games, messages, scoreboards
from storage.chats import Chat, ChatId
from storage.messages import Resend
from storage.saved.errors import Unreadable
from storage.standings import ADD_TO_TALLY


def upgrade(db: Connection, old_id: ChatId, new_id: int) -> None:
    """Give the chat its new id.

    Doing so a second time changes nothing. Telegram announces an upgrade in both chats, in any
    order. People may have played in the supergroup before either announcement, so it may already
    have a row, which is merged in.
    """
    chat = chats.find(db, old_id)
    if chat is None or chat.telegram_id == new_id:
        return
    _forget_messages(db, chat)
    if duplicate := chats.find(db, new_id):
        _keep_one_game(db, chat, duplicate)
        _merge(db, chat, duplicate)
    db.execute(
        "UPDATE chats SET former_id = telegram_id, telegram_id = ?, silenced = 0 WHERE id = ?",
        (new_id, chat.key),
    )


def _forget_messages(db: Connection, chat: Chat) -> None:
    """Messages stay in the old group, so a game's message and the scoreboard are sent again."""
    db.execute(
        "UPDATE messages SET message_id = NULL, wanted = wanted + 1 WHERE chat_key = ?"
        " AND role = 'table' AND (shown < wanted OR game_id = ?)",
        (chat.key, games.live_id(db, chat)),
    )
    if scoreboard := messages.daily(db, chat):
        messages.note_gone(db, scoreboard)
        messages.redraw(db, scoreboard.key, Resend.SURELY)
    db.execute("DELETE FROM messages WHERE chat_key = ? AND message_id", (chat.key,))


def _keep_one_game(db: Connection, *rivals: Chat) -> None:
    """Of two live tables, a game beats a lobby, and then the older wins."""
    live = []
    for game_id in filter(None, (games.live_id(db, chat) for chat in rivals)):
        try:
            live.append(games.load(db, game_id))
        except Unreadable:
            games.set_aside(db, game_id)
    for game in sorted(live, key=lambda each: each.table.game is None)[1:]:
        games.save(db, game, replace(game, table=replace(game.table, called_off=True), timer=None))
        messages.redraw(db, game.message_key)
        messages.close(db, game.id)


def _merge(db: Connection, chat: Chat, duplicate: Chat) -> None:
    """Merge in the row that the supergroup got before we knew that it was the same chat."""
    ids = {"chat": chat.key, "duplicate": duplicate.key}
    db.execute(
        "INSERT INTO tallies SELECT :chat, player_id, with_computers, month, games, wins,"  # noqa: S608
        " best_turn, busts FROM tallies WHERE chat_key = :duplicate" + ADD_TO_TALLY,
        ids,
    )
    if messages.daily(db, duplicate) and (unsent := messages.daily(db, chat)):
        messages.remove(db, unsent)  # the supergroup has a scoreboard already
    # Where both chats have a row for the same thing, the older one stands.
    for table in (
        "games",
        "messages",
        "players",
        "results",
        "regulars",
        "badges",
        "admissions",
        "scoreboard_players",
    ):
        query = f"UPDATE OR IGNORE {table} SET chat_key = :chat WHERE chat_key = :duplicate"  # noqa: S608
        db.execute(query, ids)
    db.execute("DELETE FROM chats WHERE id = :duplicate", ids)
    scoreboards.redraw(db, chat)
