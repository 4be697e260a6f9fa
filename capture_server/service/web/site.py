"""What every page has in common: signing in, protection from other sites, the frame around it, and errors."""

import hashlib
import hmac
import secrets
from datetime import timedelta
from typing import Any

import jinja2
from flask import Blueprint, Response, abort, g, redirect, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from capture_server.qa.page import TEMPLATES
from capture_server.service.api.access import ADMITTED, allow, service
from capture_server.service.api.problems import MEDIA_TYPE, Problem
from capture_server.service.api.routing import ROOT
from capture_server.service.catalog.tokens import find_token
from capture_server.service.web.static_files import static_url

pages = Blueprint("site", __name__)

TOKEN_COOKIE, VISITOR_COOKIE = "capture_token", "capture_visitor"
SIGNED_IN_FOR = timedelta(days=30)
NAVIGATION = {"browse.listing": "Sessions", "upload.form": "Upload", "nightly_pages.listing": "Nightly"}
"""Endpoints and their names in the top bar."""

_POLICY = (
    "default-src 'none'; script-src 'nonce-{}'; style-src 'self'; style-src-attr 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
)
"""Scripts go by a nonce, which their imports inherit: 'self' would also admit the files that users upload."""
_TEMPLATES = TEMPLATES.overlay(
    loader=jinja2.ChoiceLoader(
        [jinja2.PackageLoader("capture_server.service.web"), jinja2.PackageLoader("capture_server.qa")]
    )
)


def render(template: str, status: int = 200, **context: Any) -> Response:
    """A template that extends base.html."""
    nonce, token = secrets.token_urlsafe(16), g.get("token")
    html = _TEMPLATES.get_template(template).render(
        {"csrf": _csrf(request.cookies.get(TOKEN_COOKIE, "")), "link": None} | context,
        request=request,
        url_for=url_for,
        static_url=static_url,
        api=request.script_root + ROOT,
        navigation=NAVIGATION,
        nonce=nonce,
        user=token,
        is_reviewer=token and token.role in ADMITTED["qa"],
    )
    return Response(html, status, {"Content-Security-Policy": _POLICY.format(nonce), "Referrer-Policy": "same-origin"})


@pages.record_once
def _install(state: Any) -> None:
    state.app.extensions["secret_from_cookie"] = _secret_from_cookie


def _secret_from_cookie() -> str | None:
    secret = request.cookies.get(TOKEN_COOKIE)
    if secret and request.method not in ("GET", "HEAD", "OPTIONS"):
        _require_csrf(secret)
    return secret


def _csrf(secret: str) -> str:
    """Another site can make a browser send a cookie, but can neither read it nor work this out."""
    return hmac.new(secret.encode(), b"csrf", hashlib.sha256).hexdigest()


def _require_csrf(secret: str) -> None:
    is_form = request.mimetype == "application/x-www-form-urlencoded"
    given = request.form.get("csrf", "") if is_form else request.headers.get("X-CSRF-Token", "")
    if not secret or not hmac.compare_digest(given.encode(), _csrf(secret).encode()):
        abort(403, "The page is out of date, or the request came from another site. Reload the page and try again.")


@pages.get("/signin")
@allow("anyone")
def sign_in_form(error: str = "") -> Response:
    visitor = request.cookies.get(VISITOR_COOKIE) or secrets.token_urlsafe(16)
    response = render("signin.html", 401 if error else 200, csrf=_csrf(visitor), error=error)
    response.set_cookie(VISITOR_COOKIE, visitor, httponly=True, samesite="Lax", secure=request.is_secure)
    return response


@pages.post("/signin")
@allow("anyone")
def sign_in() -> AnyResponse:
    _require_csrf(request.cookies.get(VISITOR_COOKIE, ""))
    secret = request.form.get("token", "").strip()
    with service().catalog.read() as db:
        token = find_token(db, secret)
    if token is None or token.role not in ADMITTED["crew"]:
        return sign_in_form("That token is wrong, expired, revoked or only for uploads. Ask an admin for one.")
    # Whatever `next` holds, one slash and no more keeps it on this site.
    wanted = "".join(filter(str.isprintable, request.args.get("next", ""))).lstrip("/\\ ")
    response = redirect(f"{request.script_root}/{wanted}", 303)
    response.set_cookie(TOKEN_COOKIE, secret, SIGNED_IN_FOR, httponly=True, samesite="Lax", secure=request.is_secure)
    return response


@pages.post("/signout")
@allow("crew")
def sign_out() -> AnyResponse:
    response = redirect(url_for("site.sign_in_form"), 303)
    response.delete_cookie(TOKEN_COOKIE)
    return response


@pages.after_app_request
def _problem_as_page(response: AnyResponse) -> AnyResponse:
    """For a browser that has followed a link or sent a form. Programs and scripts do not ask for HTML."""
    if response.mimetype != MEDIA_TYPE or "text/html" not in request.accept_mimetypes.values():
        return response
    if response.status_code == 401 and not request.authorization:
        wanted = request.full_path.rstrip("?") if request.method == "GET" else None
        return redirect(url_for("site.sign_in_form", next=wanted), 303)
    return render("problem.html", response.status_code, problem=Problem.model_validate_json(response.get_data()))
