"""Tokens and erasure."""

from pydantic import AwareDatetime, Field
from sqlalchemy import select

from capture_server.service.api.access import caller, service
from capture_server.service.api.routing import ById, In, Name, Out, Page, Paging, blueprint, found, paged, route
from capture_server.service.catalog import tokens
from capture_server.service.catalog.base import now
from capture_server.service.catalog.erasures import Erasure
from capture_server.service.catalog.models import Asset, Role, Scene, Session, Token
from capture_server.service.operations.erasure import erase, lift

api = blueprint("admin")


class TokenIn(In):
    name: Name = Field(description="Who holds it, as records will show.")
    role: Role
    days: float = Field(tokens.DEFAULT_DAYS, gt=0, le=36500)


class TokenOut(Out):
    id: str
    name: str
    role: Role
    created_at: AwareDatetime
    expires_at: AwareDatetime
    revoked_at: AwareDatetime | None


class NewToken(TokenOut):
    secret: str = Field(description="Shown only this once.")


class ErasureOut(Out):
    id: str
    kind: str
    target_id: str
    erased_by: str
    token_id: str
    assets: int
    runs: int
    created_at: AwareDatetime
    job_id: str | None = Field(description="That clears the database's own files and the store's orphans.")
    lifted_by: str | None
    lifted_at: AwareDatetime | None


@route(api, "GET", "/me", "crew")
def get_own_token() -> TokenOut:
    return TokenOut.model_validate(caller())


@route(api, "POST", "/tokens", "admin", 201)
def create_token(body: TokenIn) -> NewToken:
    with service().catalog.write() as db:
        token, secret = tokens.create_token(db, body.name, body.role, body.days)
    return NewToken(**TokenOut.model_validate(token).model_dump(), secret=secret)


@route(api, "GET", "/tokens", "admin")
def list_tokens(query: Paging) -> Page[TokenOut]:
    with service().catalog.read() as db:
        return paged(db, select(Token).order_by(Token.created_at, Token.id), query, TokenOut)


@route(api, "DELETE", "/tokens/<id>", "admin")
def revoke_token(path: ById) -> TokenOut:
    with service().catalog.write() as db:
        token = found(db, Token, path.id)
        token.revoked_at = token.revoked_at or now()
        return TokenOut.model_validate(token)


@route(api, "DELETE", "/scenes/<id>", "admin")
def erase_scene(path: ById) -> ErasureOut:
    """Erase a scene and all of its sessions."""
    return _erase(Scene, path.id)


@route(api, "DELETE", "/sessions/<id>", "admin")
def erase_session(path: ById) -> ErasureOut:
    """Erase a session, and the runs of other sessions that used its scan."""
    return _erase(Session, path.id)


@route(api, "DELETE", "/assets/<id>", "admin")
def erase_asset(path: ById) -> ErasureOut:
    """Erase a file, and every run that used it."""
    return _erase(Asset, path.id)


@route(api, "GET", "/erasures", "admin")
def list_erasures(query: Paging) -> Page[ErasureOut]:
    """Who erased what, newest first."""
    with service().catalog.read() as db:
        return paged(db, select(Erasure).order_by(Erasure.created_at.desc(), Erasure.id), query, ErasureOut)


@route(api, "POST", "/erasures/<id>/lift", "admin")
def lift_erasure(path: ById) -> ErasureOut:
    """Let what was erased be uploaded again."""
    with service().catalog.write() as db:
        lift(db, erasure := found(db, Erasure, path.id), caller())
        return ErasureOut.model_validate(erasure)


def _erase(table: type[Scene | Session | Asset], id: str) -> ErasureOut:
    with service().catalog.write() as db:
        return ErasureOut.model_validate(erase(db, found(db, table, id), caller()))
