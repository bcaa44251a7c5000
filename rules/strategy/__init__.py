"""The solver, the computer players and the review.

Only `values` may be imported by the bot's own process: the other modules bring in NumPy.
"""
