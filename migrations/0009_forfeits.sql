-- A program may forfeit a game of a match, whose moves then stop short.
ALTER TABLE match_games ADD COLUMN forfeit TEXT;  -- as JSON: by whom, the cause, and what it wrote
