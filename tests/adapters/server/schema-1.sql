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
INSERT INTO "games" VALUES('YdjuOx2uF3V2FDtSIjMHTw',1,2,'playing',1.79817240075901246072e+09,'{"variant": "pawnwars", "rules": [true, true, "draw"], "description": "Pawn wars", "fen": "8/2pppp2/8/8/8/8/2PPPP2/8 w - - 0 1", "clock": "15+10", "take_backs": false}','{"revision": 2, "moves": "d2d4 d7d5", "declared": null, "result": "*", "times": [909.9787789339989, 909.9888084700005], "timed_at": 0.5018836939998437, "draw_offer": null, "take_back_request": null, "rematch_offer": null, "rematch": null}');
CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded_name TEXT NOT NULL UNIQUE,
        secret_hash TEXT NOT NULL
    );
INSERT INTO "players" VALUES(1,'White','white','$argon2id$v=19$m=19456,t=2,p=1$rwDzUAd8ZBJaaFZltazZHg$oTL8130uGK/tcb0CcU8lSzOdbLeUS62X5jKPB7q3uPU');
INSERT INTO "players" VALUES(2,'Black','black','$argon2id$v=19$m=19456,t=2,p=1$YXPnduu9pq3zQlYSgUJJXA$puNzbr7ICr9FbUMhRvxi4f77UU06cNCqWueuZUcdNSI');
CREATE TABLE server (uptime REAL NOT NULL);
INSERT INTO "server" VALUES(5.01988830000300367828e-01);
CREATE TABLE sign_ins (
        token_hash BLOB PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        expires REAL NOT NULL
    );
CREATE INDEX sign_ins_by_player ON sign_ins (player);
CREATE INDEX games_by_white ON games (white);
CREATE INDEX games_by_black ON games (black);
CREATE INDEX games_by_status ON games (status);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',2);
COMMIT;
PRAGMA user_version=1;
