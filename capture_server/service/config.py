"""The service's settings. Each is read from the environment, as CAPTURE_ and its name in capitals."""

import os
from datetime import time
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import AnyUrl, Field, FilePath, HttpUrl, UrlConstraints, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from ingest.findings import InputError

PREFIX = "CAPTURE_"
SmtpUrl = Annotated[AnyUrl, UrlConstraints(allowed_schemes=["smtp", "smtps", "smtp+plain"], host_required=True)]
_ADDRESS = r"[A-Za-z0-9.!#$%&'*+/=?^_`{|}~-]+@[A-Za-z0-9.-]+"


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    data: Path = Field(Path("capture-data"), validate_default=True)
    """Holds everything by default. With a database and a store elsewhere, it holds only caches."""
    database_url: str | None = Field(None, pattern="^postgres(ql)?://", repr=False)
    s3_url: HttpUrl | None = None
    s3_bucket: str = Field("capture", pattern=r"^[A-Za-z0-9][\w.:-]{1,61}[A-Za-z0-9]$")
    s3_region: str | None = None
    s3_access_key: str | None = None
    s3_secret_key: str | None = Field(None, repr=False)
    settings: FilePath | None = None
    """A TOML file of thresholds, as `capture settings` prints."""

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=1, le=65535)
    tls_cert: FilePath | None = None
    tls_key: FilePath | None = None
    proxies: int = Field(0, ge=0)
    """How many proxies stand in front. Their X-Forwarded headers are believed."""
    web_processes: int = Field(2, ge=1)
    stall_timeout_s: float = Field(60, gt=0)
    """A silent upload gives its thread back after this long. What it sent is kept."""

    min_free_gb: float = Field(2, ge=0)
    """Uploads are refused below this, so that the catalog and the runs can still write."""
    max_upload_gb: float = Field(200, gt=0)
    """For one file. A floor of Faro stations in one E57 is some tens of GB."""
    upload_expiry_s: float = Field(14 * 86400, gt=0)
    """Since an unfinished upload's last byte. A crew may be a week on a site with no connection."""
    worker_timeout_s: float = Field(60, gt=0)
    """A worker that is silent for this long loses its jobs to another."""
    job_timeout_s: float = Field(12 * 3600, gt=0)
    mesh: bool = True
    """Whether each scan is meshed in the background."""
    keep_stages_s: float = Field(7 * 86400, ge=0)
    """After a session's last run, its stages and its previous result are kept this long, for a retake."""

    time_zone: ZoneInfo | None = None
    """The team's, such as Europe/Berlin. By default the machine's."""
    nightly_at: time = time(3)
    nightly_wait_s: float = Field(3 * 3600, ge=0)
    """How long the nightly report waits for what is unprocessed. A report must be there by breakfast."""
    upload_stalled_s: float = Field(3600, ge=0)
    """The nightly report calls an upload stalled after this long without a byte."""
    public_url: HttpUrl | None = None
    """Where readers reach the service, for the links in e-mails, webhooks and saved reports."""
    webhook_url: HttpUrl | None = Field(None, repr=False)
    webhook_details: bool = False
    """Whether the webhook gets the whole report, with the scenes' names and the reviewers' notes."""
    smtp_url: SmtpUrl | None = Field(None, repr=False)
    mail_from: str | None = Field(None, pattern=f"^{_ADDRESS}$")
    mail_to: str | None = Field(None, pattern=f"^{_ADDRESS}( *, *{_ADDRESS})*$", validate_default=True)

    @field_validator("mail_to")
    @classmethod
    def _with_a_server(cls, addresses: str | None, known: ValidationInfo) -> str | None:
        if "smtp_url" in known.data and bool(addresses) != bool(known.data["smtp_url"]):
            raise ValueError(f"set both this and {PREFIX}SMTP_URL, or neither")
        return addresses

    @field_validator("s3_url")
    @classmethod
    def _without_a_path(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.path not in (None, "/") or url.query or url.username):
            raise ValueError(f"give only the scheme, host and port, and name the bucket in {PREFIX}S3_BUCKET")
        return url

    @field_validator("data")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.resolve()


def read_config(**options: Any) -> Config:
    """Options that are given go into the environment, where child processes find them too."""
    os.environ.update({PREFIX + name.upper(): str(value) for name, value in options.items() if value is not None})
    try:
        return Config()
    except ValidationError as error:
        causes = "; ".join(f"{PREFIX}{str(each['loc'][0]).upper()}: {each['msg']}" for each in error.errors())
        raise InputError(f"The service's settings cannot be used. {causes}. See docs/operations.md.") from None
