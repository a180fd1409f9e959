-- A game can be played on from a position. Its first moves were then given, not played.
ALTER TABLE games ADD COLUMN given INTEGER NOT NULL DEFAULT 0 CHECK (given >= 0);

-- What reviews have proved of a game's positions. It can all be worked out again, so no export has it.
CREATE TABLE dots_proofs (
    game_id    INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    position   TEXT NOT NULL,  -- a hexadecimal digit for every four lines, with a bit for each one drawn
    margin     INTEGER,        -- of the open boxes, the mover's less the other's
    best       TEXT,           -- a move that gets it, like '4-5'
    controller TEXT CHECK (controller IN ('mover', 'other')),
    tried_ms   INTEGER,        -- instead of those: a review of this length got no further back
    PRIMARY KEY (game_id, position),
    CHECK ((margin IS NULL) = (best IS NULL) AND (margin IS NULL) != (tried_ms IS NULL))
) STRICT, WITHOUT ROWID;
