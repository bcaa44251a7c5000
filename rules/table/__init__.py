"""The table: a lobby or a game, who sits where, and the move being put together.

`apply.apply` is the one function that changes a table. It knows seats, never people.
"""
