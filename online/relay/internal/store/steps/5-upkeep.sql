-- One row: the relay's uptime, and the wall time, when it last stored them. The
-- deadlines in documents are uptimes. Until now the two were the same.
CREATE TABLE clock (id INTEGER PRIMARY KEY, uptime INTEGER NOT NULL, wall INTEGER NOT NULL);

-- Where the last day's accounts were made from.
CREATE TABLE signups (address TEXT NOT NULL, made INTEGER NOT NULL);
INSERT INTO signups SELECT address, created FROM accounts;
DROP INDEX accounts_by_address;
ALTER TABLE accounts DROP COLUMN address;

-- Rows that were damaged, a column to a row. The relay never reads them.
CREATE TABLE set_aside (
	item   INTEGER NOT NULL, -- the same for the columns of one row
	at     INTEGER NOT NULL,
	reason TEXT NOT NULL,
	source TEXT NOT NULL,    -- the table
	name   TEXT NOT NULL,    -- of the column
	value
);

-- Free pages still hold addresses. VACUUM cannot run in a step, so this table
-- asks for one, and is dropped after it.
CREATE TABLE vacuum_due (unused);
