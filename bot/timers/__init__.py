"""Each game's one timer, which makes a computer move or deals with an idle player.

`due.py` decides how long a timer runs, and that length is saved with the move. The timer starts
once its board has been shown, and the sender then tells `loop.py` through `alarm.py`. When the
timer runs out, the loop asks the solver for a computer's move, or waits for a hearing
(`hearing.py`) before it deals with a person. It then runs a handler from `actions.py` through the
dispatcher, as if somebody had tapped a button.
"""
