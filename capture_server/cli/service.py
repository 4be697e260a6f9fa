"""The commands that run and administer the service."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from capture_server.service.catalog.models import Role
    from capture_server.service.context import Service

data_option = click.option("--data", type=click.Path(path_type=Path), help="The service's folder [capture-data].")


def _listening(command: Callable[..., None]) -> Callable[..., None]:
    file = click.Path(exists=True, dir_okay=False)
    for option in (
        click.option("--tls-key", type=file, help="The certificate's private key."),
        click.option("--tls-cert", type=file, help="Serve HTTPS with this PEM certificate chain."),
        click.option("--port", type=int, help="[8000]"),
        click.option("--host", help="0.0.0.0 lets other machines in [127.0.0.1]."),
    ):
        command = option(command)
    return data_option(command)


@contextmanager
def opened_service(must_exist: bool = False, **options: Any) -> Iterator["Service"]:
    """With its catalog migrated. An outage becomes an error that says what to check."""
    from capture_server.service.config import read_config
    from capture_server.service.context import Service, outage
    from capture_server.service.storage import StoreRefusedError
    from ingest.findings import InputError

    config = read_config(**options)
    if must_exist and not config.database_url and not (config.data / "catalog.sqlite").exists():
        raise InputError(f"{config.data} holds no service. Give --data as it was given to `capture serve`.")
    try:
        service = Service(config)
        service.catalog.migrate()
        yield service
    except StoreRefusedError as error:
        raise InputError(f"{error}.") from None
    except Exception as error:
        if away := outage(error):
            detail = str(getattr(error, "orig", "")).partition("\n")[0]
            raise InputError(f"{away} Check the CAPTURE_ settings, and that it is running. {detail}") from None
        raise


def _listen(service: "Service") -> int:
    import ssl

    from sqlalchemy import select

    from capture_server.service.catalog.models import Token
    from capture_server.service.catalog.tokens import create_token
    from capture_server.service.operations.store import require_own_store
    from capture_server.service.server import address, listen

    config = service.config
    if config.tls_cert or config.tls_key:
        try:
            ssl.create_default_context(ssl.Purpose.CLIENT_AUTH).load_cert_chain(config.tls_cert or "", config.tls_key)
        except OSError:
            raise click.UsageError("--tls-cert and --tls-key must be a PEM certificate and its own key.") from None
    require_own_store(service)
    listener = listen(config)
    with service.catalog.write() as db:
        if not db.scalar(select(Token.id).where(Token.role == "admin")):
            click.echo(f"Admin token, shown only this once: {create_token(db, 'admin', 'admin')[1]}")
    click.echo(f"Serving {config.data} on http{'s' if config.tls_cert else ''}://{address(config)}")
    return listener


@click.command()
@_listening
def serve(**options: Any) -> None:
    """Run the whole service: web, worker and schedule."""
    from capture_server.service.logs import log_as_json
    from capture_server.service.server import keep_running

    log_as_json()
    with opened_service(**options) as service:
        if service.config.settings:
            from capture_server.pipeline.settings import read_settings

            read_settings(service.config.settings)
        listener = _listen(service)
    keep_running(listener)


def _become_part(supervised: bool) -> None:
    from capture_server.service.jobs.child import when_parent_dies
    from capture_server.service.logs import log_as_json
    from capture_server.service.server import stop_self

    log_as_json()
    if supervised:
        when_parent_dies(stop_self)


@click.command()
@_listening
@click.option("--inherited-socket", "listener", type=int, hidden=True)
def web(listener: int | None, **options: Any) -> None:
    """Run only the web server, as one of several machines."""
    from capture_server.service.app import create_app
    from capture_server.service.config import read_config
    from capture_server.service.server import WebServer

    _become_part(supervised=listener is not None)
    if listener is None:
        with opened_service(**options) as service:
            listener = _listen(service)
        service.catalog.engine.dispose()  # Connections must not cross the fork.
    WebServer(read_config(), listener, create_app).run()


@click.command()
@data_option
@click.option("--supervised", is_flag=True, hidden=True)
def worker(supervised: bool, data: Path | None) -> None:
    """Run only a worker, as one of several machines."""
    from capture_server.service.jobs.worker import work
    from capture_server.service.operations.store import require_own_store

    _become_part(supervised)
    with opened_service(data=data) as service:
        if not supervised:  # Otherwise its parent has asked, and it must start even while the store is away.
            require_own_store(service)
        work(service)


@click.group()
def token() -> None:
    """Make, list and revoke tokens."""


@token.command()
@click.argument("name")
@click.option("--role", type=click.Choice(["crew", "qa", "admin", "upload"]), required=True)
@click.option("--days", type=click.FloatRange(0, 36500, min_open=True), default=365, show_default=True)
@data_option
def create(name: str, role: "Role", days: float, data: Path | None) -> None:
    """Print a new token. NAME is who holds it, as records will show."""
    from capture_server.service.catalog.tokens import create_token

    with opened_service(data=data) as service, service.catalog.write() as db:
        _, secret = create_token(db, name, role, days)
    if not service.config.database_url:
        click.echo(f"This token is for the service in {service.config.data.resolve()}.", err=True)
    click.echo(secret)


@token.command("list")
@data_option
def list_(data: Path | None) -> None:
    """Print each token's id, role, end and name."""
    from sqlalchemy import select

    from capture_server.service.catalog.models import Token

    with opened_service(must_exist=True, data=data) as service, service.catalog.read() as db:
        for each in db.scalars(select(Token).order_by(Token.created_at)):
            end = f"revoked {each.revoked_at:%Y-%m-%d}" if each.revoked_at else f"expires {each.expires_at:%Y-%m-%d}"
            click.echo(f"{each.id}  {each.role:6}  {end}  {each.name!r}")


@token.command()
@click.argument("id")
@data_option
def revoke(id: str, data: Path | None) -> None:
    """End the token with this ID at once."""
    from capture_server.service.catalog.base import now
    from capture_server.service.catalog.models import Token

    with opened_service(must_exist=True, data=data) as service, service.catalog.write() as db:
        if not (found := db.get(Token, id)):
            raise click.UsageError(f"No token has the id {id}. `capture token list` prints the ids.")
        found.revoked_at = found.revoked_at or now()


COMMANDS = [serve, web, worker, token]
