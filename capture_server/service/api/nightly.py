"""Nightly reports."""

from datetime import date

from pydantic import AwareDatetime, BaseModel, Field
from sqlalchemy import select
from werkzeug.exceptions import NotFound

from capture_server.service.api.access import service
from capture_server.service.api.routing import Out, Page, Paging, blueprint, paged, route
from capture_server.service.catalog import Db
from capture_server.service.catalog.nightly import Nightly
from capture_server.service.nightly.digest import Digest, read_digest

api = blueprint("nightly")

NEWEST_FIRST = select(Nightly).order_by(Nightly.until.desc(), Nightly.id.desc())
_LARGEST_ID = 2**31 - 1


class ByNumber(BaseModel):
    id: int = Field(ge=1, le=_LARGEST_ID)


class NightlyOut(Out):
    id: int
    night: date | None = Field(description="Null for a report that was made on demand.")
    since: AwareDatetime | None
    until: AwareDatetime
    late: bool
    headline: str
    deliveries: dict[str, str | None] = Field(description="By channel, what went wrong, or null once it is sent.")


def found_nightly(db: Db, id: int) -> Nightly:
    if id > _LARGEST_ID or not (nightly := db.get(Nightly, id)):
        raise NotFound("There is no such nightly report.")
    return nightly


@route(api, "GET", "/nightly", "crew")
def list_nightly_reports(query: Paging) -> Page[NightlyOut]:
    """Newest first."""
    with service().catalog.read() as db:
        return paged(db, NEWEST_FIRST, query, NightlyOut)


@route(api, "GET", "/nightly/<id>", "crew")
def get_nightly_report(path: ByNumber) -> Digest:
    """As it was made, less what has been erased since."""
    with service().catalog.read() as db:
        return read_digest(db, service().config, found_nightly(db, path.id))
