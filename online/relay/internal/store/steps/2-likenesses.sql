-- A name has several keys now, and two accounts of release 1.0.0 may share one.
CREATE TABLE likenesses (
	likeness TEXT NOT NULL, -- the name with look-alikes folded together
	account  TEXT NOT NULL,
	PRIMARY KEY (likeness, account)
) WITHOUT ROWID;

-- SQLite cannot drop a UNIQUE column in place.
ALTER TABLE accounts RENAME TO old_accounts;
CREATE TABLE accounts (
	id         TEXT PRIMARY KEY,
	name       TEXT NOT NULL,
	token_hash TEXT NOT NULL,
	address    TEXT NOT NULL,
	created    INTEGER NOT NULL
);
INSERT INTO accounts SELECT id, name, token_hash, address, created FROM old_accounts;
DROP TABLE old_accounts;
CREATE INDEX accounts_by_address ON accounts (address, created);
