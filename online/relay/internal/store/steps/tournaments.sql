-- Tournaments that have ended, for their pages.
CREATE TABLE tournaments (
	id      INTEGER PRIMARY KEY,
	code    TEXT NOT NULL UNIQUE,
	entry   TEXT NOT NULL,
	watch   TEXT NOT NULL,
	public  INTEGER NOT NULL,
	summary BLOB NOT NULL,
	doc     BLOB NOT NULL
);
CREATE INDEX tournaments_by_entry ON tournaments (entry);
CREATE INDEX tournaments_by_watch ON tournaments (watch);
CREATE INDEX tournaments_by_public ON tournaments (public);
