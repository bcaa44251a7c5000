-- Everything refers to a chat by `id`, so an upgrade to a supergroup changes this row alone.
CREATE TABLE chats (
    id INTEGER PRIMARY KEY,
    telegram_id INTEGER NOT NULL UNIQUE,
    former_id INTEGER UNIQUE,            -- its Telegram id before an upgrade
    language TEXT,
    max_salt INTEGER NOT NULL,
    tokens INTEGER,                      -- NULL follows the number of seats
    hints INTEGER NOT NULL,
    starters TEXT NOT NULL DEFAULT '[]', -- who started lately, oldest first; -n is the nth computer
    silenced INTEGER NOT NULL DEFAULT 0  -- Telegram refuses our messages there
);

-- A person has a user_id, and a guest has a chat and an owner. An erased player has only an id.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    user_id INTEGER UNIQUE,
    name TEXT,
    owner_id INTEGER REFERENCES players,
    chat_id INTEGER REFERENCES chats ON DELETE SET NULL
);
CREATE INDEX guests_by_owner ON players (owner_id) WHERE owner_id IS NOT NULL;
CREATE INDEX guests_by_chat ON players (chat_id) WHERE chat_id IS NOT NULL;

-- Who has sat down in a chat, for calling them to the next game.
CREATE TABLE regulars (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    seen_at REAL NOT NULL,
    quiet INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (chat_id, player_id)
) WITHOUT ROWID;
CREATE INDEX regulars_by_player ON regulars (player_id);

-- Ids are never used again, since old buttons carry them.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    status TEXT NOT NULL CHECK (status IN ('live', 'finished', 'called off', 'unreadable')),
    state TEXT NOT NULL,
    seed BLOB NOT NULL,
    thread_id INTEGER,
    active_at REAL NOT NULL,
    due_at REAL
);
CREATE UNIQUE INDEX one_live_game ON games (chat_id) WHERE status = 'live';
CREATE INDEX games_by_chat ON games (chat_id, status);
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;

-- The only link from a game to people. A computer's seat has no row.
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    turn INTEGER,                        -- of a roll or a turn's end
    body TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- A game's messages in its chat. One is behind while shown < wanted.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    subject TEXT NOT NULL,
    turn INTEGER NOT NULL,
    final INTEGER NOT NULL,              -- the game has moved on from it
    message_id INTEGER,
    wanted INTEGER NOT NULL DEFAULT 1,
    shown INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX messages_by_game ON messages (game_id, final);
CREATE INDEX messages_behind ON messages (chat_id) WHERE shown < wanted;

-- Hashes of the latest updates acted on, since a crash brings them again.
CREATE TABLE receipts (
    number INTEGER PRIMARY KEY,
    hash INTEGER NOT NULL UNIQUE
);

CREATE TABLE results (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    with_computers INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    won INTEGER NOT NULL,
    best_turn INTEGER NOT NULL,
    busts INTEGER NOT NULL,
    PRIMARY KEY (chat_id, player_id, with_computers, game_id)
) WITHOUT ROWID;

-- The results summed by month (UTC, as 202612), so that standings cost the same at any age.
CREATE TABLE tallies (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    with_computers INTEGER NOT NULL,
    month INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    best_turn INTEGER NOT NULL,
    busts INTEGER NOT NULL,
    PRIMARY KEY (chat_id, player_id, with_computers, month)
) WITHOUT ROWID;

CREATE TABLE badges (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    badge TEXT NOT NULL,
    game_id INTEGER NOT NULL,            -- where it was first earned
    PRIMARY KEY (chat_id, player_id, badge)
) WITHOUT ROWID;
