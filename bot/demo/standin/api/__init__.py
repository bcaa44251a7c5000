"""The bot's side: HTTP, the Bot API's methods and the checks on what they are given."""
