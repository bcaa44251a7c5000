"""The lobby: one message, with a front, the settings and the line-up as its pages."""
