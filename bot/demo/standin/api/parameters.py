"""A request's parameters, read from any kind of body and checked against a method's signature."""

import inspect
import json
from binascii import a2b_qp
from collections.abc import Callable, Mapping
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from aiohttp import BodyPartReader, web

from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.message import Upload

Object = dict[str, Any]


async def read_parameters(request: web.Request) -> Object:
    given: Object = dict(request.query) if request.query_string else {}
    try:
        if request.content_type == "multipart/form-data":
            given.update(await _read_parts(request))
        elif body := await request.read():
            if request.content_type == "application/json":
                given.update(json.loads(body.decode()))
            else:
                given.update(_read_form(body))
    except (ValueError, TypeError) as error:
        raise ApiError.bad_request("can't parse the request's body") from error
    return given


def _read_form(body: bytes) -> Object:
    fields = (field.partition(b"=") for field in body.split(b"&") if field)
    return {_unquote(name): _unquote(value) for name, _, value in fields}


def _unquote(quoted: bytes) -> str:
    # A board's emoji arrive as %XX escapes, which urllib decodes slowly, in Python. With `=` in
    # place of `%` they are quoted-printable, for which there is a decoder in C.
    printable = quoted.replace(b"+", b" ").replace(b"=", b"=3D").replace(b"%", b"=")
    return a2b_qp(printable).decode()


async def _read_parts(request: web.Request) -> Object:
    parts: Object = {}
    async for part in await request.multipart():
        if not isinstance(part, BodyPartReader) or part.name is None:
            raise ValueError("a part without a name")
        content = bytes(await part.read(decode=True))
        parts[part.name] = Upload(part.filename, content) if part.filename else content.decode()
    return parts


def check_fields(what: str, value: object, kinds: Mapping[str, type], *required: str) -> Object:
    """Refuse anything but an object with only these fields, each of its kind."""
    if not isinstance(value, dict):
        raise ApiError.bad_request(f"{what} must be an object")
    for name, field in value.items():
        if name not in kinds:
            raise ApiError.bad_request(f'{what} has the unknown field "{name}"')
        if type(field) is not kinds[name]:
            raise ApiError.bad_request(f'field "{name}" of {what} has the wrong type')
    for name in required:
        if name not in value:
            raise ApiError.bad_request(f'{what} lacks the field "{name}"')
    return value


class Signature:
    """The parameters of a Bot API method are those of the function that carries it out."""

    def __init__(self, function: Callable[..., Any]) -> None:
        hints = get_type_hints(function)
        parameters = inspect.signature(function).parameters
        self._kinds = {name: _kinds(hints[name]) for name in parameters}
        self._required = [name for name, each in parameters.items() if each.default is each.empty]

    def decode(self, given: Object) -> Object:
        for name in self._required:
            if name not in given:
                raise ApiError.bad_request(f"{name} is empty")
        attached = {
            f"attach://{name}": given.pop(name)
            for name, value in list(given.items())
            if isinstance(value, Upload) and name not in self._kinds
        }
        decoded = {name: self._decode(name, value) for name, value in given.items()}
        if attached:
            _attach(attached, decoded)
        return decoded

    def _decode(self, name: str, value: object) -> object:
        kinds = self._kinds.get(name)
        if kinds is None:
            raise ApiError.bad_request(f'unknown parameter "{name}"')
        try:
            if isinstance(value, str):
                value.encode()  # JSON can carry half of a surrogate pair, which Telegram refuses.
                # A form holds only strings, so every other value travels as JSON.
                value = value if str in kinds else json.loads(value)
        except ValueError as error:
            raise ApiError.bad_request(f"can't parse {name}") from error
        if type(value) not in kinds:
            raise ApiError.bad_request(f"{name} has the wrong type")
        return value


def _kinds(hint: Any) -> list[type]:
    choices = get_args(hint) if isinstance(hint, UnionType) else [hint]
    return [get_origin(choice) or choice for choice in choices if choice is not NoneType]


def _attach(files: dict[str, Upload], parameters: Object) -> None:
    """Put each file in the field of an object that refers to it as `attach://name`."""
    for fields in parameters.values():
        if isinstance(fields, dict):
            for name, value in fields.items():
                if isinstance(value, str) and value in files:
                    fields[name] = files.pop(value)
    if files:
        raise ApiError.bad_request(f"nothing refers to {', '.join(files)}")
