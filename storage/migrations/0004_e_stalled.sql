-- Whether a computer's timer has run out, and the solver has failed to give its move.
ALTER TABLE games ADD COLUMN timer_stalled INTEGER NOT NULL DEFAULT 0;
