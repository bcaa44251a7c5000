"""The only part that sends and edits. It makes each chat's messages match the saved state.

Saved messages are never queued. Whenever a chat may be written to, its `Sender` has `roles.py` draw
the messages that are behind. It sends or edits one of them through `api.py`, and saves the outcome
through `pending.py`. `Delivery` runs the senders.
"""
