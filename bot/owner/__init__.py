"""What serves whoever runs the bot: alerts, the count of errors, /status and the bot's profile."""
