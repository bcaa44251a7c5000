"""What we assume of Telegram, as tests that run against any Bot API address."""
