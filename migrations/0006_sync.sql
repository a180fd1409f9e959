-- What `sync` keeps. docs/sync.md explains it.

-- A game that went different ways on two machines is kept as several, of one family.
ALTER TABLE games ADD COLUMN family TEXT;  -- the UUID that it had before
CREATE INDEX games_by_family ON games (family) WHERE family IS NOT NULL;

-- Of two copies, the higher count has the later word. No clock is asked.
ALTER TABLE games    ADD COLUMN renames  INTEGER NOT NULL DEFAULT 0 CHECK (renames >= 0);
ALTER TABLE games    ADD COLUMN restores INTEGER NOT NULL DEFAULT 0 CHECK (restores >= 0);
ALTER TABLE attempts ADD COLUMN renames  INTEGER NOT NULL DEFAULT 0 CHECK (renames >= 0);
ALTER TABLE attempts ADD COLUMN restores INTEGER NOT NULL DEFAULT 0 CHECK (restores >= 0);

CREATE TABLE deletions (
    uuid     TEXT NOT NULL,  -- of a game, its family, or an attempt
    extent   TEXT NOT NULL,  -- how far it had been played, as JSON; it holds no move
    restores INTEGER NOT NULL CHECK (restores >= 0),
    PRIMARY KEY (uuid, extent)
) STRICT, WITHOUT ROWID;

-- Has a row from the first sync on. Until then nothing is queued, and a deletion leaves no mark.
CREATE TABLE sync_begun (yes INTEGER PRIMARY KEY CHECK (yes = 1)) STRICT;

-- The folder's files that have been read or written.
CREATE TABLE sync_files (
    name  TEXT PRIMARY KEY,
    bytes INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- What the folder lacks. A further change moves a row to the end, past what a sync under way has seen.
CREATE TABLE outbox (
    seq  INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE  -- as in deletions
) STRICT;

CREATE TRIGGER outbox_after_new_game AFTER INSERT ON games WHEN EXISTS (SELECT 1 FROM sync_begun) BEGIN
    DELETE FROM outbox WHERE uuid = ifnull(new.family, new.uuid);
    INSERT INTO outbox (uuid) VALUES (ifnull(new.family, new.uuid));
END;

CREATE TRIGGER outbox_after_changed_game AFTER UPDATE OF revision, renames ON games WHEN EXISTS (SELECT 1 FROM sync_begun) BEGIN
    DELETE FROM outbox WHERE uuid = ifnull(new.family, new.uuid);
    INSERT INTO outbox (uuid) VALUES (ifnull(new.family, new.uuid));
END;

CREATE TRIGGER outbox_after_new_attempt AFTER INSERT ON attempts WHEN EXISTS (SELECT 1 FROM sync_begun) BEGIN
    DELETE FROM outbox WHERE uuid = new.uuid;
    INSERT INTO outbox (uuid) VALUES (new.uuid);
END;

CREATE TRIGGER outbox_after_changed_attempt AFTER UPDATE ON attempts WHEN EXISTS (SELECT 1 FROM sync_begun) BEGIN
    DELETE FROM outbox WHERE uuid = new.uuid;
    INSERT INTO outbox (uuid) VALUES (new.uuid);
END;

CREATE TRIGGER outbox_after_deletion AFTER INSERT ON deletions WHEN EXISTS (SELECT 1 FROM sync_begun) BEGIN
    DELETE FROM outbox WHERE uuid = new.uuid;
    INSERT INTO outbox (uuid) VALUES (new.uuid);
END;
