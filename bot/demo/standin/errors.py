"""The ways in which a call can fail."""

from typing import Any, Self


class ApiError(Exception):
    """A refusal, with the status and the description that Telegram gives."""

    def __init__(self, status: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.status = status
        self.description = description
        self.parameters = parameters

    @classmethod
    def bad_request(cls, reason: str, **parameters: int) -> Self:
        return cls(400, f"Bad Request: {reason}", **parameters)

    @classmethod
    def forbidden(cls, reason: str) -> Self:
        return cls(403, f"Forbidden: {reason}")

    @classmethod
    def conflict(cls, reason: str) -> Self:
        return cls(409, f"Conflict: {reason}")

    @classmethod
    def flood(cls, retry_after: int) -> Self:
        return cls(429, f"Too Many Requests: retry after {retry_after}", retry_after=retry_after)

    @classmethod
    def outage(cls) -> Self:
        return cls(502, "Bad Gateway")

    @classmethod
    def bad_api_id(cls) -> Self:
        """A self-hosted server says this to every call if its own credentials are wrong."""
        return cls(401, "Unauthorized: invalid api-id/api-hash")

    @classmethod
    def logged_out(cls) -> Self:
        """A server says this to every call for a while after the bot's `logOut`."""
        return cls(400, "Logged out")

    def to_json(self) -> dict[str, Any]:
        body = {"ok": False, "error_code": self.status, "description": self.description}
        return {**body, "parameters": self.parameters} if self.parameters else body


class DroppedConnection(Exception):
    """Raised by a hook to close the connection without a reply."""
