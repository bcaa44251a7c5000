"""The tutorial: its script, and the screens that play it."""
