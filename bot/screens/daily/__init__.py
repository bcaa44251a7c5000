"""The order of the day: its board and its result in private, and a group's scoreboard."""
