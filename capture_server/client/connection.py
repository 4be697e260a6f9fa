"""Requests over a link that cannot be trusted to work, or to lead to the service."""

import ssl
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_random_exponential

from ingest.findings import InputError

Result = TypeVar("Result")

_FIRST_CONTACT_S = 15
"""A service that has never answered is more likely mistyped than away."""
_TIMEOUT = httpx.Timeout(60, connect=10)
_NEEDS_AN_ADMIN = (502, 507)
"""The service's own answers when its store refuses it or is full."""


class InterruptionError(Exception):
    """Trying again may work."""


class RefusedError(InputError):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class Connection:
    def __init__(self, url: str, token: str, patience_s: float, notify: Callable[[str], None]) -> None:
        """It gives up after `patience_s` without an answer. `notify` is told why it waits, and "" once it is over."""
        if not token.isascii() or not token.isprintable():
            raise InputError("CAPTURE_TOKEN is no token. Copy it again.")
        self.url, self._patience_s, self._notify = url.rstrip("/"), patience_s, notify
        self._reached = False
        try:
            headers = {"Authorization": f"Bearer {token.strip()}", "Tus-Resumable": "1.0.0"}
            self._http = httpx.Client(base_url=f"{self.url}/api/v1", headers=headers, timeout=_TIMEOUT)
        except httpx.InvalidURL as error:
            raise InputError(f"CAPTURE_URL is no address: {error}.") from None
        if self._http.base_url.scheme not in ("http", "https"):
            raise InputError("CAPTURE_URL must start with https:// or http://.")

    def once(self, method: str, path: str, **options: Any) -> httpx.Response:
        try:
            response = self._http.request(method, path, **options)
        except httpx.RequestError as error:
            if not self._reached and ssl.SSLCertVerificationError.__name__ in _causes(error):
                message = f"The certificate of {self.url} is not trusted. Name its authority's file in SSL_CERT_FILE."
                raise InputError(message) from None
            raise InterruptionError(f"{self.url} cannot be reached ({error or type(error).__name__})") from error
        self._reached = True
        if "Capture-Api" not in response.headers and response.status_code == 413:
            raise InterruptionError(f"A proxy in front of {self.url} limits a request's size. An admin can lift that")
        if "Capture-Api" not in response.headers:
            cause = f"{self.url} answers {response.status_code}, but not as the service"
            raise InterruptionError(f"{cause}. If this Wi-Fi has a sign-in page, open it in a browser")
        if response.is_error:
            detail = response.json()["detail"] if response.content else response.reason_phrase
            if response.is_server_error and response.status_code not in _NEEDS_AN_ADMIN:
                raise InterruptionError(detail.rstrip("."))
            raise RefusedError(response.status_code, detail)
        self._notify("")
        return response

    def persistently(self, action: Callable[[], Result]) -> Result:
        """Repeat an action, which must be safe to repeat, for as long as it is interrupted."""
        failing_since_s: float | None = None

        def wait_or_give_up(state: RetryCallState) -> None:
            nonlocal failing_since_s
            cause = state.outcome and state.outcome.exception()
            failing_since_s = failing_since_s or time.monotonic()
            patience_s = self._patience_s if self._reached else min(self._patience_s, _FIRST_CONTACT_S)
            if time.monotonic() > failing_since_s + patience_s:
                raise InputError(
                    f"{cause}. Keep the card. Check CAPTURE_URL and the connection, and run the same command again."
                )
            self._notify(f"{cause}. Trying again.")

        return Retrying(
            retry=retry_if_exception_type(InterruptionError),
            wait=wait_random_exponential(0.1, max=5),
            before_sleep=wait_or_give_up,
        )(action)

    def call(self, method: str, path: str, **options: Any) -> Any:
        """The JSON answer to a request that is safe to repeat."""
        return self.persistently(lambda: self.once(method, path, **options)).json()

    def items(self, path: str, **query: Any) -> Iterator[Any]:
        offset = 0
        while True:
            page = self.call("GET", path, params={**query, "limit": 2000, "offset": offset})
            yield from page["items"]
            offset += len(page["items"])
            if not page["items"] or offset >= page["total"]:
                return


def _causes(error: BaseException | None) -> Iterator[str]:
    while error:
        yield type(error).__name__
        error = error.__cause__ or error.__context__
