-- A ruling carries its signer's key and signature, which also show damage.
-- Release 1.0.0 stored only trades that were done, and signed none.
ALTER TABLE trades ADD COLUMN decider TEXT;
ALTER TABLE trades ADD COLUMN signature BLOB;
