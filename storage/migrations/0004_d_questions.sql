-- What a message in the role 'question' asks. It holds no names: those are looked up to draw it.
CREATE TABLE questions (
    message_key INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    subject TEXT NOT NULL,
    asker INTEGER NOT NULL,   -- the Telegram id of whoever raised it, or 0 if that is not known
    asked_at REAL NOT NULL,
    guest_id INTEGER,         -- the player who is to be renamed
    objection TEXT            -- why the last name was refused, if it is asked for again
);
CREATE INDEX questions_by_asker ON questions (asker);
