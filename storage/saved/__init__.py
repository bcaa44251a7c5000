"""How tables and events are written down.

These structs are the stored format, and the rules' classes are converted at this edge. So the
rules can change without a migration, while a field here may be added but never renamed or reused.
"""


class Unreadable(Exception):
    """A stored value is damaged."""
