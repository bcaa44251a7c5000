"""How tables and events are written down.

These structs are the stored format, and the rules' classes are converted at this edge. So the
rules can change without a migration, while a field here may be added but never renamed or reused.
Only `Options` is saved as it stands, so that a new option needs no change here.
"""
