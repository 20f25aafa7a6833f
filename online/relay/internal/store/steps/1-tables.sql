CREATE TABLE accounts (
	id         TEXT PRIMARY KEY,
	name       TEXT NOT NULL,
	likeness   TEXT NOT NULL UNIQUE, -- the name with look-alikes folded together
	token_hash TEXT NOT NULL,
	address    TEXT NOT NULL,
	created    INTEGER NOT NULL      -- Unix milliseconds, as are all times
);
CREATE INDEX accounts_by_address ON accounts (address, created);

CREATE TABLE bans (subject TEXT PRIMARY KEY, name TEXT NOT NULL);

CREATE TABLE sessions (id TEXT PRIMARY KEY, doc BLOB NOT NULL);

-- A hall is a room or a tournament.
CREATE TABLE halls (code TEXT PRIMARY KEY, doc BLOB NOT NULL);

CREATE TABLE teams (hall TEXT NOT NULL, member TEXT NOT NULL, doc BLOB NOT NULL, PRIMARY KEY (hall, member));

-- The logs of live matches.
CREATE TABLE logs (id INTEGER PRIMARY KEY, hall TEXT NOT NULL);
CREATE INDEX logs_by_hall ON logs (hall);

-- The entries of all logs, in order. A row is swept up once its logs are all gone.
CREATE TABLE batches (
	id      INTEGER PRIMARY KEY,
	logs    TEXT NOT NULL, -- a JSON list of ids
	entries BLOB NOT NULL  -- each is its log's id in 8 bytes and its length in 4, big-endian, and then itself
);

CREATE TABLE matches (
	id       INTEGER PRIMARY KEY,
	code     TEXT NOT NULL UNIQUE,
	disputed INTEGER NOT NULL,
	doc      BLOB NOT NULL,
	replay   BLOB
);

CREATE TABLE datasets (fingerprint TEXT PRIMARY KEY, doc BLOB NOT NULL);

-- Never trimmed: a player may come back for an outcome at any time.
CREATE TABLE trades (id TEXT PRIMARY KEY, done INTEGER NOT NULL);
