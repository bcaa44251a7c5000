-- A chat's options become one value. SQLite before 3.35 cannot drop a column, so the table is copied.
CREATE TABLE new_chats (
    id INTEGER PRIMARY KEY,
    telegram_id INTEGER NOT NULL UNIQUE,
    former_id INTEGER UNIQUE,
    language TEXT,
    options TEXT NOT NULL DEFAULT '{}',  -- JSON; an option that is left out has its default
    starters TEXT NOT NULL DEFAULT '[]',
    silenced INTEGER NOT NULL DEFAULT 0
);
INSERT INTO new_chats
SELECT id, telegram_id, former_id, language,
    printf('{"max_salt":%d,"tokens":%s,"hints":%s}',
        max_salt, coalesce(tokens, 'null'), CASE WHEN hints THEN 'true' ELSE 'false' END),
    starters, silenced
FROM chats;
DROP TABLE chats;
ALTER TABLE new_chats RENAME TO chats;

-- How long a game's timer runs. While due_at is NULL, it waits for the board to be shown.
ALTER TABLE games ADD COLUMN timer_seconds REAL;
UPDATE games SET timer_seconds = 180 WHERE due_at IS NOT NULL;
-- A computer whose board is still on its way. For a person's board, the timer finds nothing to do.
UPDATE games SET timer_seconds = 2
WHERE due_at IS NULL AND id IN (SELECT game_id FROM messages WHERE shown < wanted AND NOT final);

-- When a person was last handed the dice. After a long turn, the next board makes a sound.
ALTER TABLE games ADD COLUMN handed_at REAL;
UPDATE games SET handed_at = active_at WHERE status = 'live';
ALTER TABLE games ADD COLUMN reviewed_at REAL;
ALTER TABLE messages ADD COLUMN rings INTEGER NOT NULL DEFAULT 0;

-- Single facts that belong to no chat.
CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;

-- The game's thread is the comments under a channel's post, and not a forum's topic.
ALTER TABLE games ADD COLUMN in_comments INTEGER NOT NULL DEFAULT 0;

-- Namesakes are numbered in the order in which they came to the chat.
ALTER TABLE regulars ADD COLUMN came_at REAL NOT NULL DEFAULT 0;

-- Who has been removed from a live table. A mark is a keyed hash, so that it outlasts /forgetme.
CREATE TABLE removals (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    mark BLOB NOT NULL,
    PRIMARY KEY (game_id, mark)
) WITHOUT ROWID;

-- The Telegram ids of the chats and people whom the owner has shut out.
CREATE TABLE blocked (telegram_id INTEGER PRIMARY KEY);

-- When games were called off in the last week. Their own rows are deleted.
CREATE TABLE call_offs (at REAL NOT NULL);
CREATE INDEX call_offs_by_time ON call_offs (at);
