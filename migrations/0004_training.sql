-- Attempts at puzzles. They are not games, so no list, total or session of games has them.
CREATE TABLE attempts (
    id         INTEGER PRIMARY KEY,
    uuid       TEXT NOT NULL UNIQUE,
    player     TEXT NOT NULL,
    session    TEXT NOT NULL,     -- the UUID of the run
    started_at TEXT NOT NULL,     -- RFC 3339, on the player's clock
    started_us INTEGER NOT NULL,
    day        TEXT NOT NULL GENERATED ALWAYS AS (substr(started_at, 1, 10)),
    puzzle     TEXT NOT NULL,     -- the position, as JSON
    game       TEXT NOT NULL CHECK (game IN ('even-odd', 'dots')),
    from_game  TEXT,              -- the UUID of the game in which it was a mistake
    level      INTEGER,           -- of a generated puzzle
    daily      TEXT,              -- whose day's puzzle it is
    answer     TEXT NOT NULL,     -- as it is typed
    solved     INTEGER NOT NULL CHECK (solved IN (0, 1)),
    seconds    REAL NOT NULL CHECK (seconds >= 0)
) STRICT;

CREATE INDEX attempts_by_player ON attempts (player, started_us);

-- A best is kept for each style, and among equal scores it is the quicker.
CREATE INDEX games_bests ON games (board_id, player, style, points DESC, seconds)
WHERE status = 'won' AND assisted = 0 AND turns > 0 AND board_id IS NOT NULL;

-- A player's latest games on one grid say which rung suits them.
CREATE INDEX games_by_grid ON games (player, grid, started_us) WHERE game = 'dots';
