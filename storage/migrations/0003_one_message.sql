-- An inline message is a chat of its own, and its id is a text. So that column loses its type.
CREATE TABLE new_chats (
    id INTEGER PRIMARY KEY,
    telegram_id NOT NULL UNIQUE,
    former_id INTEGER UNIQUE,
    language TEXT,
    options TEXT NOT NULL DEFAULT '{}',
    starters TEXT NOT NULL DEFAULT '[]',
    evening TEXT NOT NULL DEFAULT '{}',  -- wins in the evening's earlier games; see evenings.py
    silenced INTEGER NOT NULL DEFAULT 0  -- it has removed or blocked the bot
);
INSERT INTO new_chats (id, telegram_id, former_id, language, options, starters, silenced)
SELECT id, telegram_id, former_id, language, options, starters, silenced FROM chats;
DROP TABLE chats;
ALTER TABLE new_chats RENAME TO chats;

-- A chat's key is ours, and its id is Telegram's.
ALTER TABLE players RENAME COLUMN chat_id TO chat_key;
ALTER TABLE regulars RENAME COLUMN chat_id TO chat_key;
ALTER TABLE games RENAME COLUMN chat_id TO chat_key;
ALTER TABLE results RENAME COLUMN chat_id TO chat_key;
ALTER TABLE tallies RENAME COLUMN chat_id TO chat_key;
ALTER TABLE badges RENAME COLUMN chat_id TO chat_key;

-- Among a post's comments, the message that a game's own is a reply to.
ALTER TABLE games ADD COLUMN reply_to INTEGER;
-- This marked a game for which every topic was closed. It waits in General.
UPDATE games SET thread_id = NULL WHERE thread_id = -1;

-- A game has one row with the role 'table': its lobby, then its board, then its ending.
CREATE TABLE new_messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    role TEXT NOT NULL CHECK (role IN ('table', 'call', 'old')),
    message_id INTEGER,
    wanted INTEGER NOT NULL DEFAULT 1,
    shown INTEGER NOT NULL DEFAULT 0,
    resend INTEGER NOT NULL DEFAULT 0,      -- how much it wants to be at the end of the chat
    resend_from INTEGER NOT NULL DEFAULT 0, -- the version that asked for that
    rings INTEGER NOT NULL DEFAULT 0,
    interlude_at INTEGER NOT NULL DEFAULT 0, -- the version that opens with a bust or five pizzas
    first_called INTEGER                  -- the first player whom a call mentions
);
INSERT INTO new_messages (id, chat_key, game_id, role, message_id, wanted, shown, rings)
SELECT messages.id, chat_key, game_id, 'table', message_id,
    wanted + (status = 'called off'), shown, rings
FROM messages JOIN games ON games.id = game_id
WHERE messages.id IN (
    SELECT max(id) FROM messages WHERE subject IN ('lobby', 'turn', 'ending') GROUP BY game_id
);
INSERT INTO new_messages (id, chat_key, game_id, role, message_id, wanted, shown, rings, first_called)
SELECT messages.id, chat_key, game_id, 'call', message_id, wanted, shown, rings, turn
FROM messages JOIN games ON games.id = game_id
WHERE subject = 'call' AND status = 'live';
-- A board that was yet to become its turn's result is deleted instead.
INSERT INTO new_messages (id, chat_key, role, message_id)
SELECT messages.id, chat_key, 'old', message_id
FROM messages JOIN games ON games.id = game_id
WHERE shown < wanted AND message_id AND messages.id NOT IN (SELECT id FROM new_messages);
DROP TABLE messages;
ALTER TABLE new_messages RENAME TO messages;
CREATE INDEX messages_by_game ON messages (game_id);
CREATE INDEX messages_by_chat ON messages (chat_key, message_id);
CREATE INDEX messages_behind ON messages (chat_key) WHERE shown < wanted OR resend > 0;

-- A mute silenced a chat too. One with a game to show is tried again, and its timer waits for that.
UPDATE messages SET wanted = wanted + 1 WHERE role = 'table' AND game_id IN (
    SELECT games.id FROM games JOIN chats ON chats.id = chat_key WHERE silenced AND status = 'live'
);
UPDATE games SET due_at = NULL
WHERE due_at IS NOT NULL AND chat_key IN (SELECT id FROM chats WHERE silenced);
UPDATE chats SET silenced = 0 WHERE id IN (SELECT chat_key FROM messages WHERE shown < wanted);

-- A reminded player's timer with no seconds was waiting out an outage. It gets its last third again.
UPDATE games SET timer_seconds = coalesce(json_extract(state, '$.options.time_limit'), 0) / 3,
    due_at = CASE WHEN due_at IS NOT NULL THEN 0 END
WHERE timer_seconds = 0 AND CASE WHEN json_valid(state) THEN json_extract(state, '$.nudged') END;
-- One due at 0 still has all its seconds. The next start brings it forward to that.
UPDATE games SET due_at = 1e12 WHERE due_at = 0;
DELETE FROM facts WHERE name = 'seconds from the last outage to the stop';
