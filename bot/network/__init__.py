"""Updates come in by polling or by webhook, and are confirmed only once they are committed."""
