BEGIN TRANSACTION;
CREATE TABLE games (
        id TEXT PRIMARY KEY,
        white INTEGER REFERENCES players ON DELETE SET NULL,
        black INTEGER REFERENCES players ON DELETE SET NULL,
        status TEXT NOT NULL CHECK (status IN ('waiting', 'playing', 'finished')),
        created REAL NOT NULL,
        settings TEXT NOT NULL,
        progress TEXT NOT NULL
    );
INSERT INTO "games" VALUES('VB2pgLyFfE2pMvQuYHVrvg',NULL,1,'waiting',1798275407.26137,'{"variant": "chess", "rules": [], "description": "Chess", "fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1", "clock": "15+10", "take_backs": false}','{"revision": 0, "moves": "", "declared": null, "result": "*", "times": null, "timed_at": 0.0, "draw_offer": null, "take_back_request": null, "rematch_offer": null, "rematch": null}');
INSERT INTO "games" VALUES('6zZqdBvCJV-lmB0F1FvjYg',1,NULL,'waiting',1.7982754072673432827e+09,'{"variant": "pawnwars", "rules": [false, false, "draw"], "description": "Pawn wars, no double step", "fen": "8/2pppp2/8/8/8/8/2PPPP2/8 w - - 0 1", "clock": null, "take_backs": true}','{"revision": 0, "moves": "", "declared": null, "result": "*", "times": null, "timed_at": 0.0, "draw_offer": null, "take_back_request": null, "rematch_offer": null, "rematch": null}');
INSERT INTO "games" VALUES('z51qbfvi62pZW2fEPoPtPw',1,2,'playing',1.79827540727296876911e+09,'{"variant": "chess", "rules": [], "description": "Chess", "fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "clock": "60+5", "take_backs": false}','{"revision": 2, "moves": "e2e4 e7e5", "declared": null, "result": "*", "times": [3604.9939210499997, 3604.997135616], "timed_at": 0.28177230899996175, "draw_offer": "black", "take_back_request": null, "rematch_offer": null, "rematch": null}');
INSERT INTO "games" VALUES('MjiV7AyISI2cPT0EseWFRA',1,2,'playing',1.79827540729697442052e+09,'{"variant": "pawnwars", "rules": [true, false, "loss"], "description": "Pawn wars, no en passant, no move loses", "fen": "8/1pppppp1/8/8/8/8/1PPPPPP1/8 w - - 0 1", "clock": "60+5", "take_backs": false}','{"revision": 2, "moves": "d2d4 e7e5", "declared": null, "result": "*", "times": [3604.996440523, 3604.9974073699996], "timed_at": 0.30245404699985556, "draw_offer": null, "take_back_request": null, "rematch_offer": null, "rematch": null}');
INSERT INTO "games" VALUES('9WR57FqxaW_Ax0_4kR8Z9g',1,2,'playing',1.79827540731787896156e+09,'{"variant": "chess960", "rules": [], "description": "Chess960", "fen": "bnnbrqkr/pppppppp/8/8/8/8/PPPPPPPP/BNNBRQKR w KQkq - 0 1", "clock": null, "take_backs": true}','{"revision": 2, "moves": "e2e4 e7e5", "declared": null, "result": "*", "times": null, "timed_at": 0.32311504099993726, "draw_offer": null, "take_back_request": "white", "rematch_offer": null, "rematch": null}');
INSERT INTO "games" VALUES('DPhktraKu6O1TBXTi3mmGQ',1,2,'finished',1.79827540734008169175e+09,'{"variant": "chess", "rules": [], "description": "Chess", "fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "clock": null, "take_backs": true}','{"revision": 4, "moves": "f2f3 e7e5 g2g4 d8h4", "declared": null, "result": "0-1", "times": null, "timed_at": 0.34979872399981105, "draw_offer": null, "take_back_request": null, "rematch_offer": "white", "rematch": null}');
INSERT INTO "games" VALUES('FVYSVlTc4Ev7aSx-EfPZQg',1,2,'finished',1.79827540736742782587e+09,'{"variant": "pawnsonly", "rules": [false, false, "loss"], "description": "Pawn wars, no double step, no move loses", "fen": "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1", "clock": null, "take_backs": true}','{"revision": 1, "moves": "d2d3", "declared": [true, "resignation"], "result": "1-0", "times": null, "timed_at": 0.37167929399993227, "draw_offer": null, "take_back_request": null, "rematch_offer": null, "rematch": "ZEwF9HCbni2hv_60r2oeFA"}');
INSERT INTO "games" VALUES('ZEwF9HCbni2hv_60r2oeFA',2,1,'playing',1.798275407385872364e+09,'{"variant": "pawnsonly", "rules": [false, false, "loss"], "description": "Pawn wars, no double step, no move loses", "fen": "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1", "clock": null, "take_backs": true}','{"revision": 0, "moves": "", "declared": null, "result": "*", "times": null, "timed_at": 0.37527200999988963, "draw_offer": null, "take_back_request": null, "rematch_offer": null, "rematch": null}');
INSERT INTO "games" VALUES('mXNGHUuRBlovIW4r0o3gaQ',1,2,'finished',1.7982754073909356594e+09,'{"variant": "pawnwars", "rules": [true, true, "loss"], "description": "Pawn wars, no move loses", "fen": "8/8/8/p7/8/P7/8/8 w - - 0 1", "clock": "5", "take_backs": false}','{"revision": 1, "moves": "a3a4", "declared": null, "result": "1-0", "times": [299.99726991499983, 299.9999793689999], "timed_at": 0.3912058270000216, "draw_offer": null, "take_back_request": null, "rematch_offer": null, "rematch": null}');
INSERT INTO "games" VALUES('I0-leyuYnI3sTnsP_Ko4pw',1,2,'finished',1.79827540740766501428e+09,'{"variant": "chess", "rules": [], "description": "Chess", "fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "clock": "0.005", "take_backs": false}','{"revision": 0, "moves": "", "declared": [false, "time"], "result": "0-1", "times": [0.0, 0.3], "timed_at": 0.7756085829998938, "draw_offer": null, "take_back_request": null, "rematch_offer": null, "rematch": null}');
INSERT INTO "games" VALUES('p4VSDqtaJvt7SAJwpW0TCg',1,NULL,'finished',1.79827540802263784406e+09,'{"variant": "chess", "rules": [], "description": "Chess", "fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "clock": null, "take_backs": true}','{"revision": 1, "moves": "e2e4", "declared": [true, "resignation"], "result": "1-0", "times": null, "timed_at": 1.0526272759998392, "draw_offer": null, "take_back_request": null, "rematch_offer": null, "rematch": null}');
CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded_name TEXT NOT NULL UNIQUE,
        secret_hash TEXT NOT NULL
    );
INSERT INTO "players" VALUES(1,'Host','host','$argon2id$v=19$m=19456,t=2,p=1$2z2NUxhNDmARW3Wczr8z9w$EBLq4LII4zJJ7YUHaddMShdXUVtMaNO7DVRlMChqUj8');
INSERT INTO "players" VALUES(2,'Gäste Straße','gäste strasse','$argon2id$v=19$m=19456,t=2,p=1$oF2W4fmUoAqWh9IPXksVMQ$PgC7i6TnZed2faI38fb8gAcfHd5K8iIKuUJMJFUMR3w');
CREATE TABLE server (uptime REAL NOT NULL);
INSERT INTO "server" VALUES(1.07932989799996903457e+00);
CREATE TABLE sign_ins (
        token_hash BLOB PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        expires REAL NOT NULL
    );
INSERT INTO "sign_ins" VALUES(X'223799284987F326D2E48A6409A8DB840570ACE97F0A708CDB6D8E924B2C37E9',1,1.80605140717640137671e+09);
INSERT INTO "sign_ins" VALUES(X'42243CC918AF70408DD72B20751968109123063D20DA2A87BB1A9C42A53ECBA2',2,1.80605140722235488889e+09);
CREATE INDEX sign_ins_by_player ON sign_ins (player);
CREATE INDEX games_by_white ON games (white);
CREATE INDEX games_by_black ON games (black);
CREATE INDEX games_by_status ON games (status);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',3);
COMMIT;
PRAGMA user_version=1;
