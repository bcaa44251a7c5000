"""From an update to a response.

`wiring` reads python-telegram-bot's updates, `routes` picks a handler, and `dispatch` runs it in
one transaction and carries out its response. A handler is a plain function of a `Room`.
"""
