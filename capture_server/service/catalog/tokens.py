"""Tokens are random and long, so a fast hash keeps them safe."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import ColumnElement, select

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Role, Token

DEFAULT_DAYS = 365


def create_token(db: Db, name: str, role: Role, days: float = DEFAULT_DAYS) -> tuple[Token, str]:
    """Also returns the secret, which is stored nowhere."""
    secret = f"cap_{secrets.token_hex(20)}"
    token = Token(name=name, role=role, sha256=_hashed(secret), expires_at=now() + timedelta(days=days))
    db.add(token)
    db.flush()
    return token, secret


def find_token(db: Db, secret: str) -> Token | None:
    return db.scalar(select(Token).where(Token.sha256 == _hashed(secret), in_force()))


def in_force() -> ColumnElement[bool]:
    return Token.revoked_at.is_(None) & (Token.expires_at > now())


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
