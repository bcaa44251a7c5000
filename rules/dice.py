"""Faces, handfuls of dice, and rolls that anyone can check against a seed."""

import hashlib
import hmac
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import count as counting
from itertools import islice, product
from operator import add, le, mul, sub

LETTERS = "MCSTP*"
EMOJI = ("🍄", "🧀", "🌭", "🍅", "🌶️", "🧂")
_EMOJI_STYLE = "\N{VARIATION SELECTOR-16}"


class Face(IntEnum):
    """A side of a die. Salt is the joker."""

    MUSHROOM = 0
    CHEESE = 1
    SAUSAGE = 2
    TOMATO = 3
    PEPPER = 4
    SALT = 5

    @property
    def letter(self) -> str:
        return LETTERS[self]

    @property
    def emoji(self) -> str:
        return EMOJI[self]


FACES = tuple(Face)
TOPPINGS = FACES[:-1]
_BY_SIGN = {sign: face for face in FACES for sign in (face.letter, face.letter.lower())} | {
    face.emoji[0]: face for face in FACES
}


@dataclass(frozen=True, slots=True)
class Dice:
    """A handful of dice, in no order. `dice[face]` counts a face; `+` and `-` move dice about."""

    counts: tuple[int, ...] = (0,) * len(FACES)

    @classmethod
    def of(cls, faces: Iterable[Face]) -> "Dice":
        counts = [0] * len(FACES)
        for face in faces:
            counts[face] += 1
        return cls(tuple(counts))

    @classmethod
    @lru_cache(maxsize=4096)  # a game's events name the same handfuls again and again
    def parse(cls, text: str) -> "Dice":
        """Read letters in either case, or emoji. Spaces and commas are passed over."""
        signs = [sign for sign in text if sign not in f",{_EMOJI_STYLE}" and not sign.isspace()]
        try:
            return cls.of(_BY_SIGN[sign] for sign in signs)
        except KeyError as unknown:
            raise ValueError(f"{unknown} is not a die: use {' '.join(LETTERS)}") from None

    @property
    def emoji(self) -> str:
        return "".join(map(mul, EMOJI, self.counts))

    def only(self, faces: Iterable[Face]) -> "Dice":
        """The dice that show one of these faces."""
        counts = [0] * len(FACES)
        for face in faces:
            counts[face] = self.counts[face]
        return Dice(tuple(counts))

    def subsets(self) -> Iterator["Dice"]:
        """Every different choice among these dice, from none to all."""
        return map(Dice, product(*(range(count + 1) for count in self.counts)))

    def __getitem__(self, face: Face) -> int:
        return self.counts[face]

    def __iter__(self) -> Iterator[Face]:
        return (face for face in FACES for _ in range(self.counts[face]))

    def __len__(self) -> int:
        return sum(self.counts)

    def __add__(self, other: "Dice") -> "Dice":
        return Dice(tuple(map(add, self.counts, other.counts)))

    def __sub__(self, other: "Dice") -> "Dice":
        """What is left once those of `other` that are here are taken away."""
        return Dice(tuple([max(0, n) for n in map(sub, self.counts, other.counts)]))

    def __le__(self, other: "Dice") -> bool:
        """Whether all these dice are among the other's."""
        return all(map(le, self.counts, other.counts))

    def __str__(self) -> str:
        return "".join(map(mul, LETTERS, self.counts))

    def __repr__(self) -> str:
        return f"Dice.parse({str(self)!r})"


NO_DICE = Dice()


def seeded_roll(seed: bytes, number: int, count: int) -> Dice:
    """Roll `count` dice as the game's roll `number`, counted from 0.

    The bytes of HMAC-SHA256(seed, "number:block"), for block 0, 1, …, each give the face
    `byte % 6`. Bytes from 252 up are dropped, since they would favour the first four faces.
    """
    blocks = (hmac.digest(seed, f"{number}:{block}".encode(), "sha256") for block in counting())
    fair = (byte for block in blocks for byte in block if byte < 256 - 256 % len(FACES))
    return Dice.of(FACES[byte % len(FACES)] for byte in islice(fair, count))


def fingerprint(seed: bytes) -> str:
    """What is shown before a game, to commit to its dice without giving them away."""
    return hashlib.sha256(seed).hexdigest()
