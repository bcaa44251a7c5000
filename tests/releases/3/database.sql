PRAGMA application_id = 1350204001;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE badges (
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    badge TEXT NOT NULL,
    game_id INTEGER NOT NULL,            -- where it was first earned
    PRIMARY KEY (chat_key, player_id, badge)
) WITHOUT ROWID;
INSERT INTO "badges" VALUES(1,1,'two_at_once',1899828000000);
INSERT INTO "badges" VALUES(1,2,'two_at_once',1899828000000);
CREATE TABLE blocked (telegram_id INTEGER PRIMARY KEY);
CREATE TABLE call_offs (at REAL NOT NULL);
CREATE TABLE "chats" (
    id INTEGER PRIMARY KEY,
    telegram_id NOT NULL UNIQUE,
    former_id INTEGER UNIQUE,
    language TEXT,
    options TEXT NOT NULL DEFAULT '{}',
    starters TEXT NOT NULL DEFAULT '[]',
    evening TEXT NOT NULL DEFAULT '{}',  -- wins in the evening's earlier games; see evenings.py
    silenced INTEGER NOT NULL DEFAULT 0  -- it has removed or blocked the bot
);
INSERT INTO "chats" VALUES(1,-4000000001,NULL,'en','{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":600}','[1,2]','{"1":1,"2":0}',0);
INSERT INTO "chats" VALUES(2,'NDAwMDAwMDAwMDAwMDAwMDAyMg',NULL,'en','{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":null}','[1,2]','{"1":1,"2":0}',0);
CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    turn INTEGER,                        -- of a roll or a turn's end
    body TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1899828000000,1,0,'["played",0,0,["MMMMCCCC",["MMMM","CCCC"],""]]');
INSERT INTO "events" VALUES(1899828000000,2,0,'["turn",0,0,"stop",2,2,"MC","MMMMCCCC",false,null]');
INSERT INTO "events" VALUES(1899828000000,3,1,'["played",1,1,["MMMMCCCC",["MMMM","CCCC"],""]]');
INSERT INTO "events" VALUES(1899828000000,4,1,'["turn",1,1,"stop",2,2,"MC","MMMMCCCC",false,null]');
INSERT INTO "events" VALUES(1899828000000,5,2,'["played",2,0,["MMMMCCCC",["MMMM","CCCC"],""]]');
INSERT INTO "events" VALUES(1899828000000,6,2,'["turn",2,0,"stop",1,3,"MC","MMMMCCCC",false,null]');
INSERT INTO "events" VALUES(1899828000000,7,NULL,'["ended",false]');
INSERT INTO "events" VALUES(1899828000001,1,0,'["played",0,1,["MMMMCSTP",["MMMM"],""]]');
INSERT INTO "events" VALUES(1899828000001,2,0,'["played",0,null,["MMMMMMM",[],""]]');
INSERT INTO "events" VALUES(1899828000001,3,0,'["turn",0,1,"bust",0,0,"M","MMMMMMM",false,null]');
INSERT INTO "events" VALUES(1899828000002,1,0,'["played",0,0,["MCSSTP**",["SS**"],""]]');
INSERT INTO "events" VALUES(1899828000002,2,0,'["played",0,0,["CTTP***",["TT**"],"*"]]');
INSERT INTO "events" VALUES(1899828000002,3,0,'["played",0,0,["MMST*",["MM**"],""]]');
INSERT INTO "events" VALUES(1899828000002,4,0,'["turn",0,0,"stop",3,3,"MST","MMST*",false,null]');
INSERT INTO "events" VALUES(1899828000002,5,1,'["played",1,1,["MMCCTTP*",[],"MM*"]]');
INSERT INTO "events" VALUES(1899828000002,6,1,'["played",1,1,["MMMMC",["MMMM"],""]]');
INSERT INTO "events" VALUES(1899828000002,7,1,'["played",1,1,["MCS***",["C***"],""]]');
INSERT INTO "events" VALUES(1899828000002,8,1,'["turn",1,1,"stop",2,2,"MC","MCS***",false,null]');
INSERT INTO "events" VALUES(1899828000002,9,NULL,'["ended",false]');
CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;
INSERT INTO "facts" VALUES('photo b47f939e of 1234567890','photo13');
INSERT INTO "facts" VALUES('stopped at',1899828095.00001);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    status TEXT NOT NULL CHECK (status IN ('live', 'finished', 'called off', 'unreadable')),
    state TEXT NOT NULL,
    seed BLOB NOT NULL,
    thread_id INTEGER,
    active_at REAL NOT NULL,
    due_at REAL
, timer_seconds REAL, handed_at REAL, reviewed_at REAL, in_comments INTEGER NOT NULL DEFAULT 0, reply_to INTEGER);
INSERT INTO "games" VALUES(1899828000000,1,'finished','{"options":{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":null},"seats":[{},{}],"host":0,"game":{"scores":[3,2],"tokens_left":0,"due":1,"away":[],"rolls":3,"turns":3,"baked":"","aside":"","rolled":""},"last_turn":["turn",2,0,"stop",1,3,"MC","MMMMCCCC",false,null]}',X'5CF4E26BD3D87DA5E03F80A43A64F1220A1F4BA9E1D6348CAEA83C06353C3F39',NULL,1899828000.0,NULL,NULL,1899828000.0,NULL,0,NULL);
INSERT INTO "games" VALUES(1899828000001,1,'live','{"options":{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":600},"seats":[{"wins":1},{}],"host":0,"game":{"scores":[0,0],"tokens_left":5,"due":0,"away":[],"rolls":3,"turns":1,"baked":"","aside":"","rolled":"MMMMCCCC"},"last_turn":["turn",0,1,"bust",0,0,"M","MMMMMMM",false,null]}',X'6B0F184F14930ED2AAB00D963792FAC1CF7C8439503CB58AC06DDE647C456940',NULL,1899828000.0,1899828400.0,400.0,1899828000.0,NULL,0,NULL);
INSERT INTO "games" VALUES(1899828000002,2,'finished','{"options":{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":null},"seats":[{},{}],"host":0,"game":{"scores":[3,2],"tokens_left":0,"due":2,"away":[],"rolls":6,"turns":2,"baked":"","aside":"","rolled":""},"last_turn":["turn",1,1,"stop",2,2,"MC","MCS***",false,null]}',X'A81824DAD073F33CA3E41D3B99D0FDB62A5C04435A5E338AF7E7130026208D5A',NULL,1899828000.0,NULL,NULL,1899828000.0,NULL,0,NULL);
INSERT INTO "games" VALUES(1899828000003,2,'live','{"options":{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":null},"seats":[{"wins":1},{}],"host":0,"game":{"scores":[0,0],"tokens_left":5,"due":1,"away":[],"rolls":1,"turns":0,"baked":"","aside":"","rolled":"MMMMCCCC"}}',X'FBA37AE0D72E780855128647AA36EBF4B9E2575561EAAF55DB2D890623F2233F',NULL,1899828000.0,1899828180.0,180.0,1899828000.0,NULL,0,NULL);
CREATE TABLE "messages" (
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
INSERT INTO "messages" VALUES(1,1,1899828000000,'table',7,11,11,0,11,0,0,NULL);
INSERT INTO "messages" VALUES(6,1,1899828000001,'table',10,6,6,0,6,0,0,NULL);
INSERT INTO "messages" VALUES(10,2,1899828000003,'table',1,2,2,0,0,0,0,NULL);
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    user_id INTEGER UNIQUE,
    name TEXT,
    owner_id INTEGER REFERENCES players,
    chat_key INTEGER REFERENCES chats ON DELETE SET NULL
);
INSERT INTO "players" VALUES(1,5000000002,'Anna',NULL,NULL);
INSERT INTO "players" VALUES(2,5000000003,'Борис',NULL,NULL);
CREATE TABLE receipts (
    number INTEGER PRIMARY KEY,
    hash INTEGER NOT NULL UNIQUE
);
INSERT INTO "receipts" VALUES(1,7896940759782977910);
INSERT INTO "receipts" VALUES(2,6934941949911561944);
INSERT INTO "receipts" VALUES(3,-1905863785637226522);
INSERT INTO "receipts" VALUES(4,928549176016862863);
INSERT INTO "receipts" VALUES(5,-7809189532465032465);
INSERT INTO "receipts" VALUES(6,-3344064319106269717);
INSERT INTO "receipts" VALUES(7,1657933765480207505);
INSERT INTO "receipts" VALUES(8,-3372977282939497197);
INSERT INTO "receipts" VALUES(9,6767405848620810628);
INSERT INTO "receipts" VALUES(10,-2033471796036533017);
INSERT INTO "receipts" VALUES(11,5221893266852027910);
INSERT INTO "receipts" VALUES(12,3137033752795318523);
INSERT INTO "receipts" VALUES(13,-1993305432367446911);
INSERT INTO "receipts" VALUES(14,5033032025101117674);
INSERT INTO "receipts" VALUES(15,3263511860888354921);
INSERT INTO "receipts" VALUES(16,-2703488789352143819);
INSERT INTO "receipts" VALUES(17,3056271427144785311);
INSERT INTO "receipts" VALUES(18,2789549885405317698);
INSERT INTO "receipts" VALUES(19,8241191308218575842);
INSERT INTO "receipts" VALUES(20,1840801657719942911);
INSERT INTO "receipts" VALUES(21,7423694655064183950);
INSERT INTO "receipts" VALUES(22,-397251302183996133);
INSERT INTO "receipts" VALUES(23,-1924257817703672515);
INSERT INTO "receipts" VALUES(24,8354644267351086376);
INSERT INTO "receipts" VALUES(25,-3897918727121520893);
INSERT INTO "receipts" VALUES(26,3726358703534303529);
INSERT INTO "receipts" VALUES(27,8656479303054971564);
INSERT INTO "receipts" VALUES(28,-6342300864758861935);
INSERT INTO "receipts" VALUES(29,2744014511294987795);
INSERT INTO "receipts" VALUES(30,-6616425224415324949);
INSERT INTO "receipts" VALUES(31,-4399958365605012258);
CREATE TABLE regulars (
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    seen_at REAL NOT NULL,
    quiet INTEGER NOT NULL DEFAULT 0, came_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (chat_key, player_id)
) WITHOUT ROWID;
INSERT INTO "regulars" VALUES(1,1,1899828000.0,0,1899828000.0);
INSERT INTO "regulars" VALUES(1,2,1899828000.0,0,1899828000.0);
INSERT INTO "regulars" VALUES(2,1,1899828000.0,0,1899828000.0);
INSERT INTO "regulars" VALUES(2,2,1899828000.0,0,1899828000.0);
CREATE TABLE removals (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    mark BLOB NOT NULL,
    PRIMARY KEY (game_id, mark)
) WITHOUT ROWID;
CREATE TABLE results (
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    with_computers INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    won INTEGER NOT NULL,
    best_turn INTEGER NOT NULL,
    busts INTEGER NOT NULL,
    PRIMARY KEY (chat_key, player_id, with_computers, game_id)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1,0,1899828000000,3,1,2,0);
INSERT INTO "results" VALUES(1,2,0,1899828000000,2,0,2,0);
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1899828000000,0,1);
INSERT INTO "seats" VALUES(1899828000000,1,2);
INSERT INTO "seats" VALUES(1899828000001,0,1);
INSERT INTO "seats" VALUES(1899828000001,1,2);
INSERT INTO "seats" VALUES(1899828000002,0,1);
INSERT INTO "seats" VALUES(1899828000002,1,2);
INSERT INTO "seats" VALUES(1899828000003,0,1);
INSERT INTO "seats" VALUES(1899828000003,1,2);
CREATE TABLE tallies (
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    with_computers INTEGER NOT NULL,
    month INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    best_turn INTEGER NOT NULL,
    busts INTEGER NOT NULL,
    PRIMARY KEY (chat_key, player_id, with_computers, month)
) WITHOUT ROWID;
INSERT INTO "tallies" VALUES(1,1,0,203003,1,1,2,0);
INSERT INTO "tallies" VALUES(1,2,0,203003,1,0,2,0);
CREATE INDEX guests_by_owner ON players (owner_id) WHERE owner_id IS NOT NULL;
CREATE INDEX guests_by_chat ON players (chat_key) WHERE chat_key IS NOT NULL;
CREATE INDEX regulars_by_player ON regulars (player_id);
CREATE UNIQUE INDEX one_live_game ON games (chat_key) WHERE status = 'live';
CREATE INDEX games_by_chat ON games (chat_key, status);
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX call_offs_by_time ON call_offs (at);
CREATE INDEX messages_by_game ON messages (game_id);
CREATE INDEX messages_by_chat ON messages (chat_key, message_id);
CREATE INDEX messages_behind ON messages (chat_key) WHERE shown < wanted OR resend > 0;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('messages',10);
INSERT INTO "sqlite_sequence" VALUES('games',1899828000003);
COMMIT;
