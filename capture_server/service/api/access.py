"""Who may call what. A view that names no role is closed to all but admins."""

from collections.abc import Callable
from typing import Literal, TypeVar

from flask import abort, current_app, g, request

from capture_server.service.catalog.models import Role, Token
from capture_server.service.catalog.tokens import find_token
from capture_server.service.context import Service

View = TypeVar("View", bound=Callable[..., object])
Access = Role | Literal["anyone"]
Identify = Callable[[], str | None]

ADMITTED: dict[Access, tuple[Role, ...]] = {
    "upload": ("upload",),  # Its secret travels in the path, in clear text, so no other token may take its place.
    "crew": ("crew", "qa", "admin"),
    "qa": ("qa", "admin"),
    "admin": ("admin",),
}


def allow(access: Access) -> Callable[[View], View]:
    """Goes below the route's decorator. An `upload` view takes its token from the path, as `<secret>`."""

    def mark(view: View) -> View:
        view.__dict__["access"] = access
        return view

    return mark


def service() -> Service:
    return current_app.extensions["service"]


def caller() -> Token:
    return g.token


def admit() -> None:
    """Runs before every request, and before its body is read."""
    if request.endpoint is None:
        return  # The answer will be 404 or 405.
    access: Access = getattr(current_app.view_functions[request.endpoint], "access", "admin")
    if access == "anyone":
        return
    secret = (request.view_args or {}).get("secret") if access == "upload" else _presented()
    with service().catalog.read() as db:
        token = find_token(db, secret) if secret else None
    if token is None:
        abort(401, "The token is missing, wrong, expired or revoked. Ask an admin for one.")
    g.token = token
    if token.role not in ADMITTED[access]:
        abort(403, f"This needs a token with the role {access}, and yours has {token.role}.")


def _presented() -> str | None:
    if request.authorization and request.authorization.type == "bearer":
        return request.authorization.token
    from_cookie: Identify | None = current_app.extensions.get("secret_from_cookie")
    return from_cookie() if from_cookie else None
