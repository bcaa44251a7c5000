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

-- It also drafted pizzas with the picker closed, but only the picker shows a draft.
UPDATE games SET state = json_set(state, '$.picker', json('true'))
WHERE status = 'live' AND iif(json_valid(state), json_array_length(state, '$.bakes'), 0);

-- It kept no removals, so each removed seat of a live game gets the mark that removals.py makes.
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
                    WHERE earlier.key < held.key
                        AND json_extract(earlier.value, '$.level') = json_extract(held.value, '$.level')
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
    resend INTEGER NOT NULL DEFAULT 0,       -- how much it needs to be at the end of the chat
    resend_from INTEGER NOT NULL DEFAULT 0,  -- the version that asked for that
    rings INTEGER NOT NULL DEFAULT 0,
    interlude_at INTEGER NOT NULL DEFAULT 0, -- the version that opens with a bust or five pizzas
    first_invited INTEGER                    -- the first player whom an invitation mentions
);
-- Every live lobby and board is drawn again, so that it has today's words and buttons.
INSERT INTO new_messages
SELECT messages.id, messages.chat_key, game_id, iif(role = 'call', 'invitation', role), message_id,
    thread_id, coalesce(in_comments, 0), reply_to,
    wanted + (role = 'table' AND status IS 'live' AND shown = wanted), shown,
    iif(resend = 2, 3, resend), resend_from, rings, interlude_at, first_called
FROM messages LEFT JOIN games ON games.id = game_id;
DROP TABLE messages;
ALTER TABLE new_messages RENAME TO messages;
CREATE INDEX messages_by_game ON messages (game_id);
CREATE INDEX messages_by_chat ON messages (chat_key, message_id);
CREATE INDEX messages_behind ON messages (chat_key) WHERE shown < wanted OR resend > 0;
ALTER TABLE games DROP COLUMN thread_id;
ALTER TABLE games DROP COLUMN in_comments;
ALTER TABLE games DROP COLUMN reply_to;
