-- None of these is trimmed with the matches.

-- The seasons that have ended. The present one has the next number.
CREATE TABLE seasons (number INTEGER PRIMARY KEY, ended INTEGER NOT NULL) STRICT;

-- An account's rating and record in a season of a ladder. With '' for edition and
-- queue, it is the record of the games that were not rated.
CREATE TABLE standings (
	account    TEXT NOT NULL,
	edition    TEXT NOT NULL,
	queue      TEXT NOT NULL,
	season     INTEGER NOT NULL,
	rating     REAL NOT NULL,
	deviation  REAL NOT NULL,
	volatility REAL NOT NULL,
	played     INTEGER NOT NULL,
	opponents  INTEGER NOT NULL,
	settled    INTEGER NOT NULL, -- until when, or 0 while it is provisional
	wins       INTEGER NOT NULL,
	losses     INTEGER NOT NULL,
	draws      INTEGER NOT NULL,
	PRIMARY KEY (account, edition, queue, season)
) STRICT, WITHOUT ROWID;
CREATE INDEX ladders ON standings (season, edition, queue, rating DESC, account, settled) WHERE settled > 0;

-- A game between two accounts has a row for each.
CREATE TABLE games (
	account    TEXT NOT NULL,
	at         INTEGER NOT NULL,
	code       TEXT NOT NULL,    -- of its match
	opponent   TEXT NOT NULL,
	halves     INTEGER NOT NULL, -- the score: 2, 1 or 0
	edition    TEXT NOT NULL,
	queue      TEXT NOT NULL,    -- or ''
	tournament TEXT NOT NULL,    -- its code, or ''
	team       TEXT NOT NULL,    -- species, with spaces between
	rating     INTEGER NOT NULL, -- after the game, or 0 if it was not rated
	change     INTEGER NOT NULL,
	PRIMARY KEY (account, at, code)
) STRICT, WITHOUT ROWID;
CREATE INDEX rivalries ON games (account, opponent, edition, queue, at) WHERE rating > 0 AND account < opponent;
