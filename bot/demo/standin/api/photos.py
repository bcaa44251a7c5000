"""The checks on an uploaded picture, and how the Bot API describes one."""

import hashlib
from io import BytesIO

from PIL import Image, UnidentifiedImageError

from bot.demo.standin.api.parameters import Object
from bot.demo.standin.errors import ApiError

_MOST_BYTES = 10 * 2**20
_MOST_WIDTH_PLUS_HEIGHT = 10_000
_MOST_RATIO = 20


def check_photo(content: bytes, *formats: str) -> None:
    try:
        short, long = sorted(Image.open(BytesIO(content), formats=formats).size)
    except UnidentifiedImageError as error:
        raise ApiError.bad_request("IMAGE_PROCESS_FAILED") from error
    if len(content) > _MOST_BYTES:
        raise ApiError.bad_request("IMAGE_PROCESS_FAILED")
    if short + long > _MOST_WIDTH_PLUS_HEIGHT or long > _MOST_RATIO * short:
        raise ApiError.bad_request("PHOTO_INVALID_DIMENSIONS")


def photo_sizes(content: bytes, file_id: str) -> list[Object]:
    """The sizes on offer: only the original, where Telegram lists smaller copies before it."""
    width, height = Image.open(BytesIO(content)).size
    unique_id = hashlib.sha256(content).hexdigest()[:16]
    return [{"file_id": file_id, "file_unique_id": unique_id, "width": width, "height": height}]
