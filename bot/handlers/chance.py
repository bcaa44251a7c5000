"""Where seeds and dice come from. They are passed in, so that tests can script them."""

import secrets
from collections.abc import Callable

from rules.dice import Dice

SeedSource = Callable[[], bytes]
DiceSource = Callable[[bytes, int, int], Dice]  # as `rules.seeded_roll`


def secret_seed() -> bytes:
    return secrets.token_bytes(32)
