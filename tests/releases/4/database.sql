PRAGMA application_id = 1350204001;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE admissions (
    user_id INTEGER NOT NULL,
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    PRIMARY KEY (user_id, chat_key)
) WITHOUT ROWID;
INSERT INTO "admissions" VALUES(5000000002,1);
INSERT INTO "admissions" VALUES(5000000003,1);
INSERT INTO "admissions" VALUES(5000000004,1);
CREATE TABLE awake_cards (
    chat_key INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    inline_id TEXT NOT NULL,
    sleeps_at REAL NOT NULL,
    sleeps_when_drawn INTEGER NOT NULL DEFAULT 0, -- everybody who sat at it has been erased
    refused_edits INTEGER NOT NULL DEFAULT 0      -- in a row
);
INSERT INTO "awake_cards" VALUES(5,'AgAAAALyBSoBAAAAAgAAADFIkFbgkW1Z',1900432700.00011,0,0);
CREATE TABLE badges (
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    badge TEXT NOT NULL,
    game_id INTEGER NOT NULL,            -- where it was first earned
    PRIMARY KEY (chat_key, player_id, badge)
) WITHOUT ROWID;
CREATE TABLE blocked (telegram_id INTEGER PRIMARY KEY);
CREATE TABLE call_offs (at REAL NOT NULL);
CREATE TABLE "chats" (
    id INTEGER PRIMARY KEY,
    telegram_id NOT NULL UNIQUE,
    former_id INTEGER UNIQUE,
    language TEXT,
    options TEXT NOT NULL DEFAULT '{}',
    starters TEXT NOT NULL DEFAULT '[]',
    silenced INTEGER NOT NULL DEFAULT 0  -- it has removed or blocked the bot
, scored_on INTEGER NOT NULL DEFAULT 0);
INSERT INTO "chats" VALUES(1,-4000000001,NULL,'en','{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":null}','[1,2]',0,21988);
INSERT INTO "chats" VALUES(2,5000000002,NULL,'en','{}','[]',0,0);
INSERT INTO "chats" VALUES(3,5000000003,NULL,'en','{}','[]',0,0);
INSERT INTO "chats" VALUES(4,'card-790e7a6fcd3bd4a2d38f208fe508a4e8',NULL,'en','{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":null}','[1]',1,0);
INSERT INTO "chats" VALUES(5,'card-52b5ffcc5b32626e83efc9b8355de0fd',NULL,'en','{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":null}','[1]',0,0);
CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    turn INTEGER,                        -- of a roll or a turn's end
    body TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1899136700000,1,0,'["played",0,0,["SSTTTTPP",["TTTT"],""]]');
INSERT INTO "events" VALUES(1899136700000,2,0,'["played",0,0,["CCSTTPP",[],"CC"]]');
INSERT INTO "events" VALUES(1899136700000,3,0,'["played",0,0,["CTPP*",["CCC*"],""]]');
INSERT INTO "events" VALUES(1899136700000,4,0,'["played",0,0,["MMMMCC",["MMMM"],""]]');
INSERT INTO "events" VALUES(1899136700000,5,0,'["turn",0,0,"stop",3,3,"MCT","MMMMCC",false,null]');
INSERT INTO "events" VALUES(1899136700000,6,1,'["played",1,1,["MCCCSSP*",["CCC*"],""]]');
INSERT INTO "events" VALUES(1899136700000,7,1,'["played",1,1,["CCSTTP*",[],"TT*"]]');
INSERT INTO "events" VALUES(1899136700000,8,1,'["played",1,1,["MMCC",[],"MM"]]');
INSERT INTO "events" VALUES(1899136700000,9,1,'["played",1,1,["SP",[],"S"]]');
INSERT INTO "events" VALUES(1899136700000,10,1,'["played",1,null,["P",[],""]]');
INSERT INTO "events" VALUES(1899136700000,11,1,'["turn",1,1,"bust",0,0,"C","P",false,null]');
INSERT INTO "events" VALUES(1899136700000,12,2,'["played",2,0,["MCCCSPP*",["CCC*"],""]]');
INSERT INTO "events" VALUES(1899136700000,13,2,'["played",2,0,["MSSSSTP",["SSSS"],""]]');
INSERT INTO "events" VALUES(1899136700000,14,2,'["turn",2,0,"stop",2,5,"CS","MSSSSTP",false,null]');
CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;
INSERT INTO "facts" VALUES('database id','43360c80939980a2fd41157c7afe44f6');
INSERT INTO "facts" VALUES('last vacuum',1.89974153000010704999e+09);
INSERT INTO "facts" VALUES('photo 15340a0e of 1234567890','photo28');
INSERT INTO "facts" VALUES('photo b47f939e of 1234567890','photo21');
INSERT INTO "facts" VALUES('stopped at',1899827994.99915);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    status TEXT NOT NULL CHECK (status IN ('live', 'finished', 'called off', 'unreadable')),
    state TEXT NOT NULL,
    seed BLOB NOT NULL,
    active_at REAL NOT NULL,
    due_at REAL
, timer_seconds REAL, handed_at REAL, reviewed_at REAL, evening TEXT NOT NULL DEFAULT '{}', timer_stalled INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1899136700000,1,'finished','{"options":{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":null},"seats":[{},{}],"host":0,"game":{"scores":[5,0],"tokens_left":0,"due":1,"away":[],"rolls":11,"turns":3,"baked":"","aside":"","rolled":""},"last_turn":["turn",2,0,"stop",2,5,"CS","MSSSSTP",false,null]}',X'5CF4E26BD3D87DA5E03F80A43A64F1220A1F4BA9E1D6348CAEA83C06353C3F39',1899136700.00009,NULL,NULL,1899136700.00007,NULL,'{}',0);
INSERT INTO "games" VALUES(1899136700001,4,'live','{"options":{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":null},"seats":[{},{}],"host":0,"game":{"scores":[0,0],"tokens_left":5,"due":0,"away":[],"rolls":1,"turns":0,"baked":"","aside":"","rolled":"MMMMCCCC"},"idle":2}',X'FBA37AE0D72E780855128647AA36EBF4B9E2575561EAAF55DB2D890623F2233F',1899136700.0001,NULL,NULL,1899136700.0001,NULL,'{}',0);
INSERT INTO "games" VALUES(1899827900000,5,'live','{"options":{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":null},"seats":[{},{}],"host":0,"game":{"scores":[0,0],"tokens_left":5,"due":0,"away":[],"rolls":1,"turns":0,"baked":"","aside":"","rolled":"MMMMCCCC"}}',X'DC4AA707636EC734BB22A822B62592C85C668C511F10E98DA810420C8D5D2181',1899827900.00011,1899828080.00011,180.0,1899827900.00011,NULL,'{}',0);
INSERT INTO "games" VALUES(1899827900001,1,'live','{"options":{"max_salt":3,"tokens":5,"hints":true,"equal_turns":false,"time_limit":null},"seats":[{},{}],"host":0,"game":{"scores":[0,0],"tokens_left":5,"due":1,"away":[],"rolls":1,"turns":0,"baked":"","aside":"","rolled":"MMMMCCCC"}}',X'F378B36241AD76F9AD2F05E325147505F00BD5F25CFCA3A39E57BEFEB6CE4C27',1899827900.00014,1899828080.00014,180.0,1899827900.00014,NULL,'{}',0);
CREATE TABLE "messages" (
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
INSERT INTO "messages" VALUES(1,1,1899136700000,'table',7,NULL,0,NULL,18,18,0,18,0,0,NULL);
INSERT INTO "messages" VALUES(10,4,1899136700001,'table',1,NULL,0,NULL,10,10,0,0,0,0,NULL);
INSERT INTO "messages" VALUES(11,5,1899827900000,'table',1,NULL,0,NULL,8,8,0,0,0,0,NULL);
INSERT INTO "messages" VALUES(12,1,NULL,'scoreboard',10,NULL,0,NULL,5,5,0,5,0,0,NULL);
INSERT INTO "messages" VALUES(13,2,NULL,'order',9,NULL,0,NULL,11,11,0,11,0,0,NULL);
INSERT INTO "messages" VALUES(16,3,NULL,'order',8,NULL,0,NULL,5,5,0,2,0,0,NULL);
INSERT INTO "messages" VALUES(17,1,1899827900001,'table',13,NULL,0,NULL,4,4,0,4,0,0,NULL);
INSERT INTO "messages" VALUES(19,1,1899827900001,'question',17,NULL,0,NULL,1,1,0,0,0,0,NULL);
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
INSERT INTO "orders" VALUES(1,21980,3,0,'44','["turn",1,0,"stop",4,8,"MCST","TTTTP",false,null]',NULL);
INSERT INTO "orders" VALUES(1,21988,3,0,'4432','["turn",3,0,"stop",2,13,"MC","MMMMCCCC",false,null]',NULL);
INSERT INTO "orders" VALUES(2,21980,2,0,'332','["turn",2,0,"stop",2,8,"MCS","SSSSTP",false,null]',NULL);
INSERT INTO "orders" VALUES(2,21988,NULL,0,'4','{"options":{"max_salt":3,"tokens":13,"hints":true,"equal_turns":false,"time_limit":null},"seats":[{}],"host":null,"game":{"scores":[4],"tokens_left":9,"due":0,"away":[],"rolls":4,"turns":1,"baked":"","aside":"","rolled":"MMMMCCCC"},"last_turn":["turn",0,0,"stop",4,4,"MCST","TTTTP",false,null]}',X'A2FC3CBEDA0BACBABC55C02CA862D10F590CA2169DBF72104BF3687D587FFDBE');
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    user_id INTEGER UNIQUE,
    name TEXT,
    owner_id INTEGER REFERENCES players,
    chat_key INTEGER REFERENCES chats ON DELETE SET NULL
);
INSERT INTO "players" VALUES(1,5000000002,'Anna',NULL,NULL);
INSERT INTO "players" VALUES(2,5000000003,'Борис',NULL,NULL);
CREATE TABLE questions (
    message_key INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    subject TEXT NOT NULL,
    asker INTEGER NOT NULL,   -- the Telegram id of whoever raised it, or 0 if that is not known
    asked_at REAL NOT NULL,
    guest_id INTEGER,         -- the player who is to be renamed
    objection TEXT            -- why the last name was not accepted, if it is asked for again
);
INSERT INTO "questions" VALUES(19,'end',5000000002,1899827900.00014,NULL,NULL);
CREATE TABLE receipts (
    number INTEGER PRIMARY KEY,
    hash INTEGER NOT NULL UNIQUE
);
INSERT INTO "receipts" VALUES(1,-5608172545827642221);
INSERT INTO "receipts" VALUES(2,-1905863785637226522);
INSERT INTO "receipts" VALUES(3,928549176016862863);
INSERT INTO "receipts" VALUES(4,-7809189532465032465);
INSERT INTO "receipts" VALUES(5,-3344064319106269717);
INSERT INTO "receipts" VALUES(6,1657933765480207505);
INSERT INTO "receipts" VALUES(7,-3372977282939497197);
INSERT INTO "receipts" VALUES(8,6767405848620810628);
INSERT INTO "receipts" VALUES(9,-2033471796036533017);
INSERT INTO "receipts" VALUES(10,-9213087923014077449);
INSERT INTO "receipts" VALUES(11,5221893266852027910);
INSERT INTO "receipts" VALUES(12,3137033752795318523);
INSERT INTO "receipts" VALUES(13,-1993305432367446911);
INSERT INTO "receipts" VALUES(14,5033032025101117674);
INSERT INTO "receipts" VALUES(15,3263511860888354921);
INSERT INTO "receipts" VALUES(16,-2703488789352143819);
INSERT INTO "receipts" VALUES(17,8399594904992493729);
INSERT INTO "receipts" VALUES(18,-6844902453691201043);
INSERT INTO "receipts" VALUES(19,3662091029337293745);
INSERT INTO "receipts" VALUES(20,3653262524699956136);
INSERT INTO "receipts" VALUES(21,364066119158964456);
INSERT INTO "receipts" VALUES(22,3056271427144785311);
INSERT INTO "receipts" VALUES(23,2789549885405317698);
INSERT INTO "receipts" VALUES(24,8241191308218575842);
INSERT INTO "receipts" VALUES(25,1840801657719942911);
INSERT INTO "receipts" VALUES(26,7423694655064183950);
INSERT INTO "receipts" VALUES(27,3311851465281795161);
INSERT INTO "receipts" VALUES(28,-1924257817703672515);
INSERT INTO "receipts" VALUES(29,8354644267351086376);
INSERT INTO "receipts" VALUES(30,-3897918727121520893);
INSERT INTO "receipts" VALUES(31,3726358703534303529);
INSERT INTO "receipts" VALUES(32,8656479303054971564);
INSERT INTO "receipts" VALUES(33,-6342300864758861935);
INSERT INTO "receipts" VALUES(34,-2283957680034555815);
INSERT INTO "receipts" VALUES(35,-9028676271240616930);
INSERT INTO "receipts" VALUES(36,-6016858612400005115);
INSERT INTO "receipts" VALUES(37,-7211494812311337548);
INSERT INTO "receipts" VALUES(38,7125170495082761710);
INSERT INTO "receipts" VALUES(39,3443415346521230584);
INSERT INTO "receipts" VALUES(40,-27999354816564633);
INSERT INTO "receipts" VALUES(41,8588817840023479501);
INSERT INTO "receipts" VALUES(42,-9130195610476312327);
INSERT INTO "receipts" VALUES(43,-3482932762875354871);
INSERT INTO "receipts" VALUES(44,-8221231155689665044);
INSERT INTO "receipts" VALUES(45,5804841764235657926);
INSERT INTO "receipts" VALUES(46,8654102706809738120);
INSERT INTO "receipts" VALUES(47,-8556240378304048154);
INSERT INTO "receipts" VALUES(48,242615065555544001);
INSERT INTO "receipts" VALUES(49,4167082993974839812);
INSERT INTO "receipts" VALUES(50,1066679053022265126);
INSERT INTO "receipts" VALUES(51,7265413755524194910);
INSERT INTO "receipts" VALUES(52,-1796335496118923752);
INSERT INTO "receipts" VALUES(53,-2483678595678551951);
INSERT INTO "receipts" VALUES(54,-4064726045798178669);
INSERT INTO "receipts" VALUES(55,4235788830795746746);
INSERT INTO "receipts" VALUES(56,6756694426824477154);
INSERT INTO "receipts" VALUES(57,2706727571784277916);
INSERT INTO "receipts" VALUES(58,6257117588672672078);
INSERT INTO "receipts" VALUES(59,-2672694783929266782);
INSERT INTO "receipts" VALUES(60,5442076751976200566);
INSERT INTO "receipts" VALUES(61,5284477098714086291);
INSERT INTO "receipts" VALUES(62,6403672371110749477);
INSERT INTO "receipts" VALUES(63,607945194625542951);
INSERT INTO "receipts" VALUES(64,396474873981928231);
INSERT INTO "receipts" VALUES(65,1016805824036763888);
INSERT INTO "receipts" VALUES(66,-707259982088432536);
INSERT INTO "receipts" VALUES(67,5653965444933896202);
INSERT INTO "receipts" VALUES(68,-1267871608584545968);
CREATE TABLE regulars (
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    seen_at REAL NOT NULL,
    quiet INTEGER NOT NULL DEFAULT 0, came_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (chat_key, player_id)
) WITHOUT ROWID;
INSERT INTO "regulars" VALUES(1,1,1899827900.00014,0,1899136700.0);
INSERT INTO "regulars" VALUES(1,2,1899827900.00014,0,1899136700.0);
INSERT INTO "regulars" VALUES(4,1,1899136700.0001,0,1899136700.0001);
INSERT INTO "regulars" VALUES(4,2,1899136700.0001,0,1899136700.0001);
INSERT INTO "regulars" VALUES(5,1,1899827900.00011,0,1899827900.00011);
INSERT INTO "regulars" VALUES(5,2,1899827900.00011,0,1899827900.00011);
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
INSERT INTO "results" VALUES(1,1,0,1899136700000,5,1,3,0);
INSERT INTO "results" VALUES(1,2,0,1899136700000,0,0,0,1);
CREATE TABLE scoreboard_players (
    id INTEGER PRIMARY KEY,
    chat_key INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    is_blocked INTEGER NOT NULL DEFAULT 0,
    UNIQUE (chat_key, player_id)
);
INSERT INTO "scoreboard_players" VALUES(1,1,1,0);
INSERT INTO "scoreboard_players" VALUES(2,1,2,0);
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1899136700000,0,1);
INSERT INTO "seats" VALUES(1899136700000,1,2);
INSERT INTO "seats" VALUES(1899136700001,0,1);
INSERT INTO "seats" VALUES(1899136700001,1,2);
INSERT INTO "seats" VALUES(1899827900000,0,1);
INSERT INTO "seats" VALUES(1899827900000,1,2);
INSERT INTO "seats" VALUES(1899827900001,0,1);
INSERT INTO "seats" VALUES(1899827900001,1,2);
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
INSERT INTO "tallies" VALUES(1,1,0,203003,1,1,3,0);
INSERT INTO "tallies" VALUES(1,2,0,203003,1,0,0,1);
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
CREATE INDEX admissions_by_chat ON admissions (chat_key);
CREATE INDEX awake_cards_by_time ON awake_cards (sleeps_at);
CREATE INDEX questions_by_asker ON questions (asker);
CREATE INDEX scoreboards_by_player ON scoreboard_players (player_id);
CREATE UNIQUE INDEX one_daily_message ON messages (chat_key) WHERE role IN ('order', 'scoreboard');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('messages',19);
INSERT INTO "sqlite_sequence" VALUES('games',1899827900001);
COMMIT;
