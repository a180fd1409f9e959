-- Help that is neither a hint nor an undo: the game was analysed before its end, or was played on
-- from the start of a replay.
ALTER TABLE games ADD COLUMN previewed INTEGER NOT NULL DEFAULT 0 CHECK (previewed IN (0, 1));
