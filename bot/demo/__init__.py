"""The real bot against the stand-in, behind a page that looks like a chat on a phone."""
