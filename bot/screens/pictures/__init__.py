"""Our own pictures. `make pictures` renders them from the drawings in `docs/pictures`."""

from functools import cache
from pathlib import Path


@cache
def picture(name: str) -> bytes:
    return Path(__file__).with_name(f"{name}.jpg").read_bytes()
