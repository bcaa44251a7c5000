PRAGMA application_id = 1350204001;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE badges (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    badge TEXT NOT NULL,
    game_id INTEGER NOT NULL,            -- where it was first earned
    PRIMARY KEY (chat_id, player_id, badge)
) WITHOUT ROWID;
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
INSERT INTO "chats" VALUES(1,-4000000001,NULL,'en',1,15,1,'[1, 2]',0);
INSERT INTO "chats" VALUES(2,-4000000066,NULL,'ru',3,NULL,1,'[]',0);
CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    turn INTEGER,                        -- of a roll or a turn's end
    body TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,NULL,'["hinted",1,0]');
INSERT INTO "events" VALUES(1,2,0,'["played",0,1,["SSTTTTPP",["TTTT"],""]]');
INSERT INTO "events" VALUES(1,3,0,'["turn",0,0,"stop",1,1,"T","SSTTTTPP",true]');
INSERT INTO "events" VALUES(1,4,NULL,'["change",2,4,"joined"]');
INSERT INTO "events" VALUES(1,5,NULL,'["change",2,1,"left"]');
INSERT INTO "events" VALUES(1,6,1,'["played",1,1,["CCSTTPP*",[],""]]');
INSERT INTO "events" VALUES(1,7,1,'["turn",1,1,"skip",0,0,"","CCSTTPP*",true]');
INSERT INTO "events" VALUES(1,8,NULL,'["change",3,1,"returned"]');
INSERT INTO "events" VALUES(1,9,2,'["played",2,0,["CCSTPPP*",["PPP*"],"CC"]]');
INSERT INTO "events" VALUES(1,10,2,'["played",2,0,["MMMMC",["MMMM"],"C"]]');
INSERT INTO "events" VALUES(1,11,2,'["played",2,0,["MS*",["CCC*"],""]]');
INSERT INTO "events" VALUES(1,12,2,'["turn",2,2,"stop",3,3,"MCP","MS*",false]');
INSERT INTO "events" VALUES(1,13,3,'["played",3,3,["CCSSTTP*",[],"*"]]');
INSERT INTO "events" VALUES(1,14,3,'["played",3,3,["MMCCCTP",["CCC*"],""]]');
INSERT INTO "events" VALUES(1,15,3,'["played",3,3,["MSTTPPP",[],"S"]]');
INSERT INTO "events" VALUES(1,16,3,'["played",3,3,["MMCCSP",[],"S"]]');
INSERT INTO "events" VALUES(1,17,3,'["played",3,3,["CCCP*",[],"*"]]');
INSERT INTO "events" VALUES(1,18,3,'["played",3,3,["MSST",["SSSS"],""]]');
INSERT INTO "events" VALUES(1,19,3,'["played",3,3,["STTP*",["TT**"],""]]');
INSERT INTO "events" VALUES(1,20,3,'["turn",3,3,"stop",3,3,"CST","STTP*",false]');
INSERT INTO "events" VALUES(1,21,4,'["played",4,4,["CCCCCSTT",["CCCC"],"TT"]]');
INSERT INTO "events" VALUES(1,22,4,'["played",4,4,["MSTPP",[],"PP"]]');
INSERT INTO "events" VALUES(1,23,4,'["played",4,4,["MCP",[],"M"]]');
INSERT INTO "events" VALUES(1,24,4,'["played",4,4,["MC",[],"M"]]');
INSERT INTO "events" VALUES(1,25,4,'["played",4,null,["S",[],""]]');
INSERT INTO "events" VALUES(1,26,4,'["turn",4,4,"bust",0,0,"C","S",false]');
INSERT INTO "events" VALUES(1,27,5,'["played",5,0,["STTTPP**",["TTT*"],"PP*"]]');
INSERT INTO "events" VALUES(1,28,5,'["played",5,0,["MMTP",["PPP*"],"MM"]]');
INSERT INTO "events" VALUES(1,29,5,'["played",5,0,["SPPP",[],"S"]]');
INSERT INTO "events" VALUES(1,30,5,'["played",5,0,["MT*",["MMM*"],""]]');
INSERT INTO "events" VALUES(1,31,5,'["turn",5,0,"stop",3,4,"MTP","MT*",false]');
INSERT INTO "events" VALUES(1,32,6,'["played",6,1,["MMCCST**",["MM**"],"CC"]]');
INSERT INTO "events" VALUES(1,33,6,'["played",6,1,["CSSP*",["CCC*"],"SS"]]');
INSERT INTO "events" VALUES(1,34,6,'["played",6,1,["MTP*",[],"T*"]]');
INSERT INTO "events" VALUES(1,35,6,'["played",6,1,["TP",[],"T"]]');
INSERT INTO "events" VALUES(1,36,6,'["played",6,1,["S",["SSS*"],""]]');
INSERT INTO "events" VALUES(1,37,6,'["turn",6,1,"stop",3,3,"MCS","S",false]');
INSERT INTO "events" VALUES(1,38,7,'["played",7,0,["MMMCCSP*",["MMM*"],"CC"]]');
INSERT INTO "events" VALUES(1,39,7,'["played",7,0,["MSTPP",[],"PP"]]');
INSERT INTO "events" VALUES(1,40,7,'["played",7,0,["CTP",[],"C"]]');
INSERT INTO "events" VALUES(1,41,7,'["played",7,null,["MM",[],""]]');
INSERT INTO "events" VALUES(1,42,7,'["turn",7,2,"bust",0,3,"M","MM",false]');
INSERT INTO "events" VALUES(1,43,8,'["played",8,3,["MCCCSTTP",[],"P"]]');
INSERT INTO "events" VALUES(1,44,8,'["played",8,3,["MMCSTTP",[],"P"]]');
INSERT INTO "events" VALUES(1,45,8,'["played",8,3,["STTTPP",["PPPP"],""]]');
INSERT INTO "events" VALUES(1,46,8,'["played",8,3,["CTPPP**",[],"**"]]');
INSERT INTO "events" VALUES(1,47,8,'["played",8,3,["CSSST",["SSS*"],""]]');
INSERT INTO "events" VALUES(1,48,8,'["turn",8,3,"stop",2,5,"SP","CSSST",false]');
INSERT INTO "events" VALUES(1,49,NULL,'["ended",false]');
INSERT INTO "events" VALUES(2,1,0,'["played",0,1,["MMMSTTPP",[],"MMM"]]');
INSERT INTO "events" VALUES(2,2,0,'["played",0,1,["MMCT*",["MMMM"],"C"]]');
INSERT INTO "events" VALUES(2,3,0,'["played",0,1,["MMMCT*",[],"C"]]');
INSERT INTO "events" VALUES(2,4,0,'["played",0,1,["CCCS*",["CCCC"],"S"]]');
INSERT INTO "events" VALUES(2,5,0,'["played",0,1,["MCSPP",[],"PP"]]');
INSERT INTO "events" VALUES(2,6,0,'["played",0,1,["TTT",[],"TT"]]');
INSERT INTO "events" VALUES(2,7,0,'["played",0,null,["M",[],""]]');
INSERT INTO "events" VALUES(2,8,0,'["turn",0,1,"bust",0,0,"MC","M",false]');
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
INSERT INTO "games" VALUES(1,1,'finished','{"max_salt":3,"tokens":15,"hints":true,"seats":[{},{},{"owner":0},{"level":"steady"},{}],"host":0,"game":{"scores":[4,3,3,5,0],"tokens_left":0,"due":4,"away":[],"rolls":35,"turns":9,"baked":"","aside":"","rolled":""},"last_turn":["turn",8,3,"stop",2,5,"SP","CSSST",false]}',X'5CF4E26BD3D87DA5E03F80A43A64F1220A1F4BA9E1D6348CAEA83C06353C3F39',NULL,1899828250.0003,NULL);
INSERT INTO "games" VALUES(2,1,'live','{"max_salt":1,"tokens":15,"hints":true,"seats":[{},{}],"host":0,"game":{"scores":[0,0],"tokens_left":15,"due":0,"away":[],"rolls":8,"turns":1,"baked":"","aside":"","rolled":"MCSSPPP*"},"bakes":["PPP*"],"picks":[[0,0]],"picker":true,"last_turn":["turn",0,1,"bust",0,0,"MC","M",false]}',X'6B0F184F14930ED2AAB00D963792FAC1CF7C8439503CB58AC06DDE647C456940',NULL,1899828250.00031,1899828430.00031);
INSERT INTO "games" VALUES(3,2,'live','{"max_salt":3,"tokens":null,"hints":true,"seats":[{}],"host":0}',X'A81824DAD073F33CA3E41D3B99D0FDB62A5C04435A5E338AF7E7130026208D5A',NULL,1899828250.00031,NULL);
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
INSERT INTO "messages" VALUES(13,1,2,'lobby',0,1,24,6,6);
INSERT INTO "messages" VALUES(14,1,2,'turn',0,1,25,9,9);
INSERT INTO "messages" VALUES(15,1,2,'turn',1,0,26,4,4);
INSERT INTO "messages" VALUES(16,2,3,'lobby',0,0,3,2,2);
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    user_id INTEGER UNIQUE,
    name TEXT,
    owner_id INTEGER REFERENCES players,
    chat_id INTEGER REFERENCES chats ON DELETE SET NULL
);
INSERT INTO "players" VALUES(1,5000000002,'Anna',NULL,NULL);
INSERT INTO "players" VALUES(2,5000000003,'Борис',NULL,NULL);
INSERT INTO "players" VALUES(3,NULL,'Misha',1,1);
INSERT INTO "players" VALUES(4,5000000004,'Vera',NULL,NULL);
INSERT INTO "players" VALUES(5,5000000067,'Oleg',NULL,NULL);
CREATE TABLE receipts (
    number INTEGER PRIMARY KEY,
    hash INTEGER NOT NULL UNIQUE
);
INSERT INTO "receipts" VALUES(1,7896940759782977910);
INSERT INTO "receipts" VALUES(2,-1905863785637226522);
INSERT INTO "receipts" VALUES(3,928549176016862863);
INSERT INTO "receipts" VALUES(4,2368610069113403571);
INSERT INTO "receipts" VALUES(5,-7809189532465032465);
INSERT INTO "receipts" VALUES(6,-3344064319106269717);
INSERT INTO "receipts" VALUES(7,1657933765480207505);
INSERT INTO "receipts" VALUES(8,-3372977282939497197);
INSERT INTO "receipts" VALUES(9,6767405848620810628);
INSERT INTO "receipts" VALUES(10,-2033471796036533017);
INSERT INTO "receipts" VALUES(11,-9213087923014077449);
INSERT INTO "receipts" VALUES(12,5221893266852027910);
INSERT INTO "receipts" VALUES(13,3137033752795318523);
INSERT INTO "receipts" VALUES(14,-1993305432367446911);
INSERT INTO "receipts" VALUES(15,5033032025101117674);
INSERT INTO "receipts" VALUES(16,3263511860888354921);
INSERT INTO "receipts" VALUES(17,-2703488789352143819);
INSERT INTO "receipts" VALUES(18,8399594904992493729);
INSERT INTO "receipts" VALUES(19,-996324554258568421);
INSERT INTO "receipts" VALUES(20,-2695480738551741090);
INSERT INTO "receipts" VALUES(21,5909148067015162381);
INSERT INTO "receipts" VALUES(22,-6460009555309853777);
INSERT INTO "receipts" VALUES(23,364066119158964456);
INSERT INTO "receipts" VALUES(24,3056271427144785311);
INSERT INTO "receipts" VALUES(25,2789549885405317698);
INSERT INTO "receipts" VALUES(26,8241191308218575842);
INSERT INTO "receipts" VALUES(27,1840801657719942911);
INSERT INTO "receipts" VALUES(28,7423694655064183950);
INSERT INTO "receipts" VALUES(29,-397251302183996133);
INSERT INTO "receipts" VALUES(30,-1924257817703672515);
INSERT INTO "receipts" VALUES(31,8354644267351086376);
INSERT INTO "receipts" VALUES(32,-3897918727121520893);
INSERT INTO "receipts" VALUES(33,3726358703534303529);
INSERT INTO "receipts" VALUES(34,8656479303054971564);
INSERT INTO "receipts" VALUES(35,-6342300864758861935);
INSERT INTO "receipts" VALUES(36,2744014511294987795);
INSERT INTO "receipts" VALUES(37,-6616425224415324949);
INSERT INTO "receipts" VALUES(38,-4399958365605012258);
INSERT INTO "receipts" VALUES(39,-2283957680034555815);
INSERT INTO "receipts" VALUES(40,-9028676271240616930);
INSERT INTO "receipts" VALUES(41,-6016858612400005115);
INSERT INTO "receipts" VALUES(42,-7211494812311337548);
INSERT INTO "receipts" VALUES(43,7125170495082761710);
INSERT INTO "receipts" VALUES(44,3443415346521230584);
INSERT INTO "receipts" VALUES(45,-27999354816564633);
INSERT INTO "receipts" VALUES(46,-6182669277343130979);
INSERT INTO "receipts" VALUES(47,8304836649935246404);
INSERT INTO "receipts" VALUES(48,-4258101709068171102);
INSERT INTO "receipts" VALUES(49,8588817840023479501);
INSERT INTO "receipts" VALUES(50,-9130195610476312327);
INSERT INTO "receipts" VALUES(51,-3482932762875354871);
INSERT INTO "receipts" VALUES(52,5569609016521556663);
INSERT INTO "receipts" VALUES(53,-8221231155689665044);
INSERT INTO "receipts" VALUES(54,5804841764235657926);
INSERT INTO "receipts" VALUES(55,8654102706809738120);
INSERT INTO "receipts" VALUES(56,-8556240378304048154);
INSERT INTO "receipts" VALUES(57,4167082993974839812);
INSERT INTO "receipts" VALUES(58,1066679053022265126);
INSERT INTO "receipts" VALUES(59,-1796335496118923752);
INSERT INTO "receipts" VALUES(60,-2483678595678551951);
INSERT INTO "receipts" VALUES(61,-4064726045798178669);
INSERT INTO "receipts" VALUES(62,4235788830795746746);
INSERT INTO "receipts" VALUES(63,6756694426824477154);
INSERT INTO "receipts" VALUES(64,2706727571784277916);
INSERT INTO "receipts" VALUES(65,6257117588672672078);
INSERT INTO "receipts" VALUES(66,-2672694783929266782);
INSERT INTO "receipts" VALUES(67,5442076751976200566);
INSERT INTO "receipts" VALUES(68,-4188942545781024187);
CREATE TABLE regulars (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    seen_at REAL NOT NULL,
    quiet INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (chat_id, player_id)
) WITHOUT ROWID;
INSERT INTO "regulars" VALUES(1,1,1899828250.00031,0);
INSERT INTO "regulars" VALUES(1,2,1899828250.00031,0);
INSERT INTO "regulars" VALUES(1,3,1899828000.0,0);
INSERT INTO "regulars" VALUES(1,4,1899828250.00001,0);
INSERT INTO "regulars" VALUES(2,5,1899828250.00031,0);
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
INSERT INTO "results" VALUES(1,1,1,1,4,0,3,0);
INSERT INTO "results" VALUES(1,2,1,1,3,0,3,0);
INSERT INTO "results" VALUES(1,3,1,1,3,0,3,1);
INSERT INTO "results" VALUES(1,4,1,1,0,0,0,1);
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,1);
INSERT INTO "seats" VALUES(1,1,2);
INSERT INTO "seats" VALUES(1,2,3);
INSERT INTO "seats" VALUES(1,4,4);
INSERT INTO "seats" VALUES(2,0,1);
INSERT INTO "seats" VALUES(2,1,2);
INSERT INTO "seats" VALUES(3,0,5);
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
INSERT INTO "tallies" VALUES(1,1,1,203003,1,0,3,0);
INSERT INTO "tallies" VALUES(1,2,1,203003,1,0,3,0);
INSERT INTO "tallies" VALUES(1,3,1,203003,1,0,3,1);
INSERT INTO "tallies" VALUES(1,4,1,203003,1,0,0,1);
CREATE INDEX guests_by_owner ON players (owner_id) WHERE owner_id IS NOT NULL;
CREATE INDEX guests_by_chat ON players (chat_id) WHERE chat_id IS NOT NULL;
CREATE INDEX regulars_by_player ON regulars (player_id);
CREATE UNIQUE INDEX one_live_game ON games (chat_id) WHERE status = 'live';
CREATE INDEX games_by_chat ON games (chat_id, status);
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX messages_by_game ON messages (game_id, final);
CREATE INDEX messages_behind ON messages (chat_id) WHERE shown < wanted;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',3);
INSERT INTO "sqlite_sequence" VALUES('messages',16);
COMMIT;
