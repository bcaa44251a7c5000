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
