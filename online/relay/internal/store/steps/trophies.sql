-- A trophy is from a tournament, or else from a season of a ladder. None is trimmed.
CREATE TABLE trophies (
	account TEXT NOT NULL,
	at      INTEGER NOT NULL,
	place   INTEGER NOT NULL,
	event   TEXT NOT NULL,
	title   TEXT NOT NULL,
	season  INTEGER NOT NULL,
	edition TEXT NOT NULL,
	queue   TEXT NOT NULL
) STRICT;
CREATE INDEX trophies_by_account ON trophies (account, at);
CREATE INDEX trophies_by_event ON trophies (event);

-- For recovery codes, and for renaming.
CREATE INDEX accounts_by_token ON accounts (token_hash);
CREATE INDEX likenesses_by_account ON likenesses (account);
