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
