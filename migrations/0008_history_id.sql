-- Tells this history's charts from another's in the same folder.
CREATE TABLE history_id (id TEXT NOT NULL) STRICT;
INSERT INTO history_id VALUES (lower(hex(randomblob(8))));
