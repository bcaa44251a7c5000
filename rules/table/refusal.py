"""Why an action changed nothing. These are codes: the bot puts them into words."""

from enum import Enum, auto


class Refusal(Enum):
    NO_GAME = auto()
    OLD_BUTTON = auto()
    ALREADY_SO = auto()

    # The table has changed since the button was drawn.
    STARTED_WITHOUT_YOU = auto()
    STARTED_WITH_YOU = auto()
    TURN_HAS_PASSED = auto()
    ROLLED_SINCE = auto()
    SEATS_HAVE_MOVED = auto()

    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    ALREADY_AWAY = auto()
    REMOVED = auto()
    TABLE_FULL = auto()
    TOO_FEW = auto()
    WAITING = auto()
    HOST_ONLY = auto()
    HOST_OR_ADMIN = auto()
    PLAYER_OR_ADMIN = auto()
    NO_TURN_YET = auto()
    GUEST_REMOVED = auto()
    NOBODY_TO_INVITE = auto()
    ALREADY_GATHERED = auto()
    NOT_YOUR_GUEST = auto()
    DID_NOT_PLAY = auto()
    NOBODY_ALLOWED = auto()

    NOT_YOUR_TURN = auto()
    NOTHING_KEPT = auto()
    EMPTY_HAND = auto()
    NOTHING_BAKED = auto()
    ALREADY_BAKED = auto()
    MISSING_DICE = auto()
    NOTHING_TO_UNDO = auto()
    HINTS_OFF = auto()

    YOUR_OWN_TURN = auto()
    NOT_IDLE = auto()
    ALREADY_NUDGED = auto()


class Refused(Exception):
    """Carries a refusal up to `apply`, which returns it."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def require(holds: object, otherwise: Refusal) -> None:
    if not holds:
        raise Refused(otherwise)
