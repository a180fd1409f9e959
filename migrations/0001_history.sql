-- The history of both games. docs/database.md describes every table and view.

CREATE TABLE sessions (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE
) STRICT;

-- A board's identity is its cells: a JSON array of rows.
CREATE TABLE boards (
    id    INTEGER PRIMARY KEY,
    size  INTEGER NOT NULL CHECK (size BETWEEN 2 AND 10),
    cells TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE games (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid         TEXT NOT NULL UNIQUE,
    game         TEXT NOT NULL CHECK (game IN ('even-odd', 'dots', 'dots-simulation', 'dots-match')),
    player       TEXT NOT NULL,
    session_id   INTEGER NOT NULL REFERENCES sessions (id),
    started_at   TEXT NOT NULL,     -- RFC 3339, on the player's clock
    started_us   INTEGER NOT NULL,  -- the same instant in Unix microseconds, for ordering
    day          TEXT NOT NULL GENERATED ALWAYS AS (substr(started_at, 1, 10)),
    seed         INTEGER NOT NULL CHECK (seed BETWEEN 0 AND 9007199254740991),
    scheme       INTEGER NOT NULL,  -- how the seed becomes moves
    revision     INTEGER NOT NULL DEFAULT 0,  -- counts writes, so that a second writer is noticed

    -- The result, which replaying the moves gives again.
    status       TEXT NOT NULL CHECK (status IN ('won', 'lost', 'drawn', 'unfinished', 'finished')),
    points       INTEGER,
    turns        INTEGER CHECK (turns >= 0),
    seconds      REAL NOT NULL CHECK (seconds >= 0),
    hints        INTEGER NOT NULL CHECK (hints >= 0),
    assisted     INTEGER NOT NULL CHECK (assisted IN (0, 1)),

    -- Even/Odd
    style        TEXT CHECK (style IN ('solo', 'ai')),
    board_id     INTEGER REFERENCES boards (id),
    board_name   TEXT,
    par          INTEGER CHECK (par >= 0),
    daily        TEXT,              -- whose day's board it is

    -- Dots and boxes
    grid         TEXT,              -- in dots, like 3x5
    first_player TEXT CHECK (first_player IN ('A', 'B')),
    level        TEXT,              -- who is A in a match
    opponent     TEXT,              -- who is B: a level or 'human'
    time_ms      INTEGER CHECK (time_ms > 0),

    CHECK ((points IS NOT NULL) = (status IN ('won', 'lost', 'drawn'))),
    CHECK ((game = 'even-odd') = (style IS NOT NULL AND board_id IS NOT NULL AND board_name IS NOT NULL)),
    CHECK ((game = 'even-odd') = (grid IS NULL))
) STRICT;

CREATE INDEX games_by_start   ON games (started_us);
CREATE INDEX games_by_player  ON games (player, started_us);
CREATE INDEX games_by_session ON games (session_id);
CREATE INDEX games_by_board   ON games (board_id, player, status, assisted, points) WHERE board_id IS NOT NULL;
CREATE INDEX games_unfinished ON games (player, started_us) WHERE status = 'unfinished';
CREATE INDEX games_daily      ON games (player, daily, started_us) WHERE daily IS NOT NULL;

-- A turn and the AI's answer are one row, so neither is ever stored without the other.
CREATE TABLE even_odd_turns (
    game_id  INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seq      INTEGER NOT NULL CHECK (seq >= 1),  -- the order of play, undone turns included
    row      INTEGER NOT NULL CHECK (row BETWEEN 0 AND 9),
    col      INTEGER NOT NULL CHECK (col BETWEEN 0 AND 9),
    value    INTEGER NOT NULL CHECK (value BETWEEN 0 AND 50),
    seconds  REAL NOT NULL CHECK (seconds >= 0),
    ai_row   INTEGER CHECK (ai_row BETWEEN 0 AND 9),
    ai_col   INTEGER CHECK (ai_col BETWEEN 0 AND 9),
    ai_value INTEGER CHECK (ai_value BETWEEN 0 AND 50),
    undone   INTEGER NOT NULL CHECK (undone IN (0, 1)),
    PRIMARY KEY (game_id, seq),
    CHECK ((ai_row IS NULL) = (ai_col IS NULL) AND (ai_row IS NULL) = (ai_value IS NULL))
) STRICT, WITHOUT ROWID;

-- The moves of a played game, or of a simulation's detailed game.
CREATE TABLE dots_moves (
    game_id  INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seq      INTEGER NOT NULL CHECK (seq >= 1),
    player   TEXT NOT NULL CHECK (player IN ('A', 'B')),
    from_dot INTEGER NOT NULL CHECK (from_dot >= 0),
    to_dot   INTEGER NOT NULL CHECK (to_dot > from_dot),
    boxes    INTEGER NOT NULL CHECK (boxes BETWEEN 0 AND 2),
    seconds  REAL CHECK (seconds >= 0),
    undone   INTEGER NOT NULL CHECK (undone IN (0, 1)),
    PRIMARY KEY (game_id, seq)
) STRICT, WITHOUT ROWID;

CREATE TABLE simulation_counts (
    game_id      INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    boxes        INTEGER NOT NULL CHECK (boxes >= 0),  -- won by the first player
    first_player TEXT NOT NULL CHECK (first_player IN ('A', 'B')),
    rounds       INTEGER NOT NULL CHECK (rounds > 0),
    PRIMARY KEY (game_id, boxes, first_player)
) STRICT, WITHOUT ROWID;

CREATE TABLE match_games (
    game_id      INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    round        INTEGER NOT NULL CHECK (round >= 1),
    first_player TEXT NOT NULL CHECK (first_player IN ('A', 'B')),
    score_a      INTEGER NOT NULL CHECK (score_a >= 0),
    score_b      INTEGER NOT NULL CHECK (score_b >= 0),
    moves        TEXT NOT NULL,  -- like '0-1 4-5'
    PRIMARY KEY (game_id, round)
) STRICT;

-- Counts and sums of games, kept by the triggers below so that no total needs a scan.
CREATE TABLE totals (
    player TEXT NOT NULL,
    game   TEXT NOT NULL,
    style  TEXT NOT NULL,  -- empty in dots and boxes
    status TEXT NOT NULL,
    games  INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (player, game, style, status)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER totals_after_insert AFTER INSERT ON games BEGIN
    INSERT INTO totals VALUES (new.player, new.game, ifnull(new.style, ''), new.status, 1, ifnull(new.points, 0))
    ON CONFLICT DO UPDATE SET games = games + excluded.games, points = points + excluded.points;
END;

CREATE TRIGGER totals_after_delete AFTER DELETE ON games BEGIN
    UPDATE totals SET games = games - 1, points = points - ifnull(old.points, 0)
    WHERE (player, game, style, status) = (old.player, old.game, ifnull(old.style, ''), old.status);
END;

CREATE TRIGGER totals_after_update AFTER UPDATE OF player, game, style, status, points ON games BEGIN
    INSERT INTO totals VALUES
        (old.player, old.game, ifnull(old.style, ''), old.status, -1, -ifnull(old.points, 0)),
        (new.player, new.game, ifnull(new.style, ''), new.status, 1, ifnull(new.points, 0))
    ON CONFLICT DO UPDATE SET games = games + excluded.games, points = points + excluded.points;
END;

CREATE VIEW even_odd_games AS
SELECT games.id, player, day, started_at, board_name, size, style, status, points, par,
       CASE WHEN style = 'solo' AND par > 0 THEN max(points, 0) * 1.0 / par END AS share_of_par,
       turns, seconds, assisted, daily
FROM games JOIN boards ON boards.id = board_id;

CREATE VIEW dots_games AS
SELECT id, player, day, started_at, grid, opponent, first_player, status, points, turns, seconds, assisted
FROM games WHERE game = 'dots';

CREATE VIEW playing_sessions AS
SELECT session_id AS id, min(day) AS day, count(*) AS games, total(seconds) AS seconds,
       ifnull(sum(points) FILTER (WHERE game = 'even-odd'), 0) AS even_odd_points
FROM games GROUP BY session_id;
