-- A random id, which backups carry, so that one database never replaces the backup of another.
INSERT INTO facts VALUES ('database id', lower(hex(randomblob(16))));
-- Only a database that is older than ids can be the source of a backup that has none.
-- The version is still the one that the file had before this upgrade, or 0 in a new file.
INSERT INTO facts SELECT 'older than ids', 1 FROM pragma_user_version WHERE user_version > 0;

-- Earlier migrations left the ids of private chats in freed pages, where SQLite did not overwrite
-- them by default. This asks for a VACUUM, as an erasure does.
INSERT OR REPLACE INTO facts
SELECT 'clean-up owed', 'upgrade' FROM pragma_user_version WHERE user_version > 0;
