"""A view's annotations give its validation and its OpenAPI description."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Generic, TypeVar, get_type_hints

from flask import Response, abort
from flask_openapi3.blueprint import APIBlueprint
from flask_openapi3.models.tag import Tag
from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from sqlalchemy import Select, func, select

from capture_server.service.api.access import Access, View, allow
from capture_server.service.api.problems import MEDIA_TYPE, Problem
from capture_server.service.catalog import Db
from capture_server.service.catalog.base import Base

ROOT = "/api/v1"
Item = TypeVar("Item", bound=BaseModel)
Row = TypeVar("Row", bound=Base)

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^[^\x00-\x1f\x7f]+$")]
Identifier = Annotated[str, StringConstraints(pattern="^[0-9a-zA-Z_-]{1,64}$")]
_PROBLEM = {"description": "The cause and the remedy", "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}


class Out(BaseModel):
    """Made from a catalog row, by `model_validate`."""

    model_config = ConfigDict(from_attributes=True)


class In(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ById(BaseModel):
    id: Identifier


class Paging(BaseModel):
    limit: int = Field(100, ge=1, le=5000)
    offset: int = Field(0, ge=0, le=10**9)


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    total: int


def blueprint(name: str) -> APIBlueprint:
    return APIBlueprint(name, __name__, url_prefix=ROOT, abp_tags=[Tag(name=name)])


def route(api: APIBlueprint, method: str, rule: str, access: Access, status: int = 200) -> Callable[[View], View]:
    """The view takes pydantic models named `path`, `query` and `body`, and returns a model, a `Response` or None."""

    def register(view: View) -> View:
        @wraps(view)
        def answer(**arguments: Any) -> object:
            result = view(**arguments)
            if isinstance(result, BaseModel):
                return Response(result.model_dump_json(), status, mimetype="application/json")
            return Response(status=status) if result is None else result

        returned = get_type_hints(view)["return"]
        getattr(api, method.lower())(
            rule,
            responses={
                status: returned if issubclass(returned, BaseModel) else None,
                422: _PROBLEM,
                "default": _PROBLEM,
            },
            security=[] if access == "anyone" else [{"token": []}],
            operation_id=view.__name__,
            openapi_extensions={"x-role": access},
            provide_automatic_options=False,
        )(allow(access)(answer))
        return view

    return register


def found(db: Db, table: type[Row], id: str) -> Row:
    row = None if "\0" in id else db.get(table, id)
    return row or abort(404, f"There is no such {table.__name__.lower()}. It may have been erased.")


def paged(db: Db, rows: Select[Any], paging: Paging, kind: type[Item]) -> Page[Item]:
    total = db.scalar(select(func.count()).select_from(rows.order_by(None).subquery())) or 0
    items = db.scalars(rows.limit(paging.limit).offset(paging.offset))
    return Page(items=[kind.model_validate(row) for row in items], total=total)


def sliced(items: list[Item], paging: Paging) -> Page[Item]:
    return Page(items=items[paging.offset : paging.offset + paging.limit], total=len(items))
