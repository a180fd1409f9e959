-- A reason tells what follows a move, so a proof holds the rest of the game, which takes the place
-- of `controller`. A row without it is proved again when it is next needed.
ALTER TABLE dots_proofs ADD COLUMN best_play TEXT;  -- from `best` to the last move, like '4-5 1-4'

-- The player's proved mistakes in a finished game. They can be worked out again, so no export has them.
CREATE TABLE judgements (
    game_id     INTEGER PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    of_revision INTEGER NOT NULL,  -- of the game, when it was judged
    judgement   TEXT NOT NULL      -- as JSON
) STRICT;
