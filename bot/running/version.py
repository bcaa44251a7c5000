"""The version that is installed."""

from functools import cache


@cache
def version() -> str:
    from importlib import metadata  # slow to import, and most commands never ask

    try:
        return metadata.version("pizza-marathon")
    except metadata.PackageNotFoundError:
        return "(not installed)"
