-- The operator's events that recur.
CREATE TABLE regulars (id TEXT PRIMARY KEY, doc BLOB NOT NULL);
