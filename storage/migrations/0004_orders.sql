-- A random id, which backups carry, so that one database never replaces the backup of another.
INSERT INTO facts VALUES ('database id', lower(hex(randomblob(16))));
-- Only a database that is older than ids can be the source of a backup that has none.
-- The version is still the one that the file had before this upgrade, or 0 in a new file.
INSERT INTO facts SELECT 'older than ids', 1 FROM pragma_user_version WHERE user_version > 0;

-- Earlier migrations left the ids of private chats in freed pages, where SQLite did not overwrite
-- them by default. This asks for a VACUUM, as an erasure does.
INSERT OR REPLACE INTO facts
SELECT 'clean-up owed', 'upgrade' FROM pragma_user_version WHERE user_version > 0;

-- Database 1 kept a table's options at the top of its JSON.
UPDATE games SET state = json_patch(
    state,
    json_object('max_salt', NULL, 'tokens', NULL, 'hints', NULL, 'options', json_object(
        'max_salt', json_extract(state, '$.max_salt'),
        'tokens', json_extract(state, '$.tokens'),
        'hints', json(json_type(state, '$.hints'))
    ))
)
WHERE iif(json_valid(state), json_type(state, '$.hints') IN ('true', 'false'), 0);

-- Database 1 also drafted pizzas with the picker closed, but only the picker shows a draft.
UPDATE games SET state = json_set(state, '$.picker', json('true'))
WHERE status = 'live' AND iif(json_valid(state), json_array_length(state, '$.bakes'), 0);

-- Database 1 kept no removals, so each removed seat of a live game gets the hash that removals.py
-- makes.
INSERT OR IGNORE INTO removals
SELECT games.id, hmac_sha256(CAST(seed AS BLOB), 'person ' || user_id)
FROM games JOIN seats ON game_id = games.id JOIN players ON players.id = player_id
WHERE status = 'live' AND user_id IS NOT NULL
    AND iif(json_valid(state), json_extract(state, '$.seats[' || seat || '].status'), 0) = 'removed';

-- Nothing reads these two kinds of event.
DELETE FROM events WHERE body GLOB '[[]"hinted",*' OR body GLOB '[[]"ended",*';

-- The evening's score moves from the chat and the seats to the game: see evenings.py. Only a game
-- that is running, is the latest to be finished, or has yet to show its ending still needs it.
ALTER TABLE games ADD COLUMN evening TEXT NOT NULL DEFAULT '{}';
UPDATE games SET evening = json_patch(
    (SELECT iif(json_valid(evening), evening, '{}') FROM chats WHERE id = chat_key),
    (
        SELECT json_group_object(CAST(holder AS TEXT), wins) FROM (
            SELECT coalesce(json_extract(held.value, '$.wins'), 0) AS wins, coalesce(
                (SELECT player_id FROM seats WHERE game_id = games.id AND seat = held.key),
                CASE json_extract(held.value, '$.level')
                    WHEN 'beginner' THEN -1 WHEN 'steady' THEN -2 ELSE -3
                END - 3 * (
                    SELECT count(*) FROM json_each(state, '$.seats') AS earlier
                    WHERE earlier.key < held.key AND json_extract(held.value, '$.level')
                        = iif(earlier.type = 'object', json_extract(earlier.value, '$.level'), NULL)
                )
            ) AS holder
            FROM json_each(state, '$.seats') AS held WHERE held.type = 'object'
        )
    )
)
WHERE iif(json_valid(state), json_type(state, '$.game') = 'object', 0) AND (
    status = 'live'
    OR id IN (SELECT max(id) FROM games WHERE status = 'finished' GROUP BY chat_key)
    OR id IN (SELECT game_id FROM messages WHERE shown < wanted OR resend > 0)
);
ALTER TABLE chats DROP COLUMN evening;

-- A message has a role, which says how it is drawn, and a thread of its own. It needs no game.
CREATE TABLE new_messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    role TEXT NOT NULL,
    message_id INTEGER,
    thread_id INTEGER,
    in_comments INTEGER NOT NULL DEFAULT 0,  -- the thread is a post's comments, and not a topic
    reply_to INTEGER,                        -- among comments, the message that this replies to
    wanted INTEGER NOT NULL DEFAULT 1,
    shown INTEGER NOT NULL DEFAULT 0,
    resend INTEGER NOT NULL DEFAULT 0,       -- a `Resend`: whether to send it anew
    resend_from INTEGER NOT NULL DEFAULT 0,  -- the version at which `resend` was set
    rings INTEGER NOT NULL DEFAULT 0,
    interlude_at INTEGER NOT NULL DEFAULT 0, -- the version that opens with a bust or five pizzas
    first_invited INTEGER                    -- the first player whom an invitation mentions
);
-- Every live lobby and board is drawn again, so that it has today's words and buttons. One that
-- has been deleted from its chat is not sent again for that: see `Resend` in messages.py.
INSERT INTO new_messages
SELECT messages.id, messages.chat_key, game_id, iif(role = 'call', 'invitation', role), message_id,
    thread_id, coalesce(in_comments, 0), reply_to,
    wanted + (role = 'table' AND status IS 'live' AND shown = wanted), shown,
    CASE WHEN resend = 2 THEN 3 WHEN resend = 0 AND status IS 'live' AND role = 'table' AND shown = wanted
        THEN -1 ELSE resend END,
    resend_from, rings, interlude_at, first_called
FROM messages LEFT JOIN games ON games.id = game_id;
DROP TABLE messages;
ALTER TABLE new_messages RENAME TO messages;
CREATE INDEX messages_by_game ON messages (game_id);
CREATE INDEX messages_by_chat ON messages (chat_key, message_id);
CREATE INDEX messages_behind ON messages (chat_key) WHERE shown < wanted OR resend > 0;
ALTER TABLE games DROP COLUMN thread_id;
ALTER TABLE games DROP COLUMN in_comments;
ALTER TABLE games DROP COLUMN reply_to;

-- Who has used the bot in a group that ALLOWED_CHATS lists, and so may play in private too.
CREATE TABLE admissions (
    user_id INTEGER NOT NULL,
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    PRIMARY KEY (user_id, chat_key)
) WITHOUT ROWID;
CREATE INDEX admissions_by_chat ON admissions (chat_key);

-- Telegram's id of an inline card can hold its poster's id. It moves here, and is kept only while
-- the card is awake. The card's chat goes by a hash of it, the same that cards.py makes.
CREATE TABLE awake_cards (
    chat_key INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    inline_id TEXT NOT NULL,
    sleeps_at REAL NOT NULL,
    sleeps_when_drawn INTEGER NOT NULL DEFAULT 0, -- everybody who sat at it has been erased
    refused_edits INTEGER NOT NULL DEFAULT 0      -- in a row
);
CREATE INDEX awake_cards_by_time ON awake_cards (sleeps_at);
INSERT INTO awake_cards (chat_key, inline_id, sleeps_at, sleeps_when_drawn)
SELECT id, telegram_id,
    coalesce((SELECT max(active_at) FROM games WHERE chat_key = chats.id), 0) + 7 * 24 * 3600,
    NOT EXISTS (SELECT 1 FROM regulars WHERE chat_key = chats.id)
FROM chats WHERE typeof(telegram_id) = 'text';
UPDATE awake_cards SET sleeps_at = 0
WHERE sleeps_when_drawn AND chat_key NOT IN (SELECT chat_key FROM messages WHERE shown < wanted);
UPDATE chats
SET telegram_id = 'card-' || lower(hex(substr(hmac_sha256(CAST('card' AS BLOB), telegram_id), 1, 16)))
WHERE typeof(telegram_id) = 'text';

-- What a message in the role 'question' asks. It holds no names: those are looked up to draw it.
CREATE TABLE questions (
    message_key INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    subject TEXT NOT NULL,
    asker INTEGER NOT NULL,   -- the Telegram id of whoever raised it, or 0 if that is not known
    asked_at REAL NOT NULL,
    guest_id INTEGER,         -- the player who is to be renamed
    objection TEXT            -- why the last name was not accepted, if it is asked for again
);
CREATE INDEX questions_by_asker ON questions (asker);

-- Whether a computer's timer has run out, and the solver has failed to give its move.
ALTER TABLE games ADD COLUMN timer_stalled INTEGER NOT NULL DEFAULT 0;

-- A person's order of each day. Days are counted from 1970, in UTC.
CREATE TABLE orders (
    player_id INTEGER NOT NULL REFERENCES players,
    day INTEGER NOT NULL,
    stars INTEGER,                      -- NULL until it is finished
    is_late INTEGER NOT NULL DEFAULT 0, -- it was finished after its week
    turns TEXT NOT NULL,                -- a digit for the pizzas of each turn; 0 is a bust
    state TEXT NOT NULL,                -- its table, or only its last turn once it is finished
    seed BLOB,                          -- NULL once it is finished
    PRIMARY KEY (player_id, day)
) WITHOUT ROWID;

-- Who has asked to be on a group's scoreboard. Namesakes are numbered in the order of `id`.
CREATE TABLE scoreboard_players (
    id INTEGER PRIMARY KEY,
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    is_blocked INTEGER NOT NULL DEFAULT 0,
    UNIQUE (chat_key, player_id)
);
CREATE INDEX scoreboards_by_player ON scoreboard_players (player_id);

-- The latest day on which the chat's scoreboard has had a result.
ALTER TABLE chats ADD COLUMN scored_on INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX one_daily_message ON messages (chat_key) WHERE role IN ('order', 'scoreboard');
