"""The only part that sends and edits. It makes each chat's messages match the saved state.

Saved messages are never queued. Whenever a chat may be written to, its `Sender` has `roles` draw
those that are behind, brings one of them to Telegram through `api`, and notes in `pending` how that
went. `Delivery` runs the senders.
"""
