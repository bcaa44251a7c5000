"""The way from an update to the database, and back to Telegram.

`updates` turns an update into a `Request`. The `dispatcher` runs its `transaction`, which returns a
list of `effects`, and carries those out after the commit.
"""
