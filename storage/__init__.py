"""SQLite: the file, its schema, and a module per kind of row.

Row functions are plain and take a connection. `Database` runs them, a whole transaction at a time.
"""
