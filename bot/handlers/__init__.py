"""What each command and button does.

A handler is a plain function of a `Room`, run inside one transaction. It changes the database and
returns a `Response`, and it never waits for Telegram or the solver. `routes` lists them all.
"""
