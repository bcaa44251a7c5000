"""The connection to Telegram. It knows nothing of the game.

Updates come in by polling or by webhook, and are confirmed only after they have been saved.
"""
