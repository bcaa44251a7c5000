"""The only part that sends and edits. It makes each chat's messages match the saved state.

A game's messages are never queued. Whenever a chat may be written to, its `Sender` draws what is
`pending` from the database, and brings it there through `api`. `Delivery` runs the senders.
"""
