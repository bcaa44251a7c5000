"""What reading a saved value can raise."""


class Unreadable(Exception):
    """A stored value is damaged."""
