"""Each game's one timer, which makes a computer move or deals with an idle player.

`due` decides how long a timer runs, and it is saved with the move. It starts once its board has
been shown, and the `alarm` then tells the `loop`. When it runs out, the loop waits for a `hearing`
and runs one of the `actions` through the dispatcher, as if somebody had tapped a button.
"""
