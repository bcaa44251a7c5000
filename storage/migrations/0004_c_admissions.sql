-- Who has used the bot in a group that ALLOWED_CHATS lists, and so may play in private too.
CREATE TABLE admissions (
    user_id INTEGER NOT NULL,
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    PRIMARY KEY (user_id, chat_key)
) WITHOUT ROWID;
CREATE INDEX admissions_by_chat ON admissions (chat_key);
