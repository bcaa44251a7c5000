"""Pizza Marathon on Telegram. `docs/architecture.md` follows one tap through these packages."""
