"""Sending a report by webhook and by e-mail."""

import smtplib
import socket
import ssl
from collections.abc import Callable
from datetime import timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from urllib.parse import unquote

import httpx
from pydantic import AnyUrl
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import now
from capture_server.service.catalog.nightly import Nightly
from capture_server.service.config import Config
from capture_server.service.context import Service
from capture_server.service.jobs import enqueue
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.nightly.digest import Digest, read_digest
from capture_server.service.nightly.files import Links, rendered, sessions_csv

TRIES_AT_ONCE = 4
LATER = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 180, 480)]
"""The waits between further rounds of tries. By their end, the next night's report is near."""
_SUMMARY = {"kind", "id", "day", "on_demand", "late", "since", "until", "quiet", "headline", "verdicts", "new_sessions"}
"""The parts of a report that hold counts and dates alone. A webhook often leads to someone else's chat service."""
_TIMEOUT_S = 15
_SMTP_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class DeliveryError(Exception):
    """Its message is shown to readers, so it never holds an address, which can be a secret."""

    def __init__(self, message: str, lasting: bool = False) -> None:
        super().__init__(message)
        self.lasting = lasting


def channels(config: Config) -> list[str]:
    return [name for name, url in (("webhook", config.webhook_url), ("e-mail", config.smtp_url)) if url]


def deliver_job(attempt: Attempt) -> None:
    arguments = attempt.job.arguments
    if arguments["channel"] in channels(attempt.service.config):
        error = send(attempt.service, arguments["nightly_id"], arguments["channel"])
        with attempt.finishing() as db:
            record(db, error, **arguments)


def send(service: Service, nightly_id: int, channel: str) -> DeliveryError | None:
    """The report is read anew for each round, so that what was erased meanwhile is not sent."""
    with service.catalog.read() as db:
        report = read_digest(db, service.config, db.get_one(Nightly, nightly_id))
    senders: dict[str, Callable[[Config, Digest], None]] = {"webhook": _post, "e-mail": _mail}
    passing = retry_if_exception(lambda error: isinstance(error, DeliveryError) and not error.lasting)
    retrying = Retrying(retry=passing, stop=stop_after_attempt(TRIES_AT_ONCE), wait=wait_exponential(0.5), reraise=True)
    try:
        retrying(senders[channel], service.config, report)
    except DeliveryError as error:
        return error
    return None


def record(db: Db, error: DeliveryError | None, nightly_id: int, channel: str, tries: int) -> str | None:
    """Note the outcome on the report, and plan the next round. Returns what went wrong."""
    trouble = None if error is None else str(error)
    if error and not error.lasting and tries < len(LATER):
        enqueue(db, "deliver", nightly_id=nightly_id, channel=channel, tries=tries + 1).due_at = now() + LATER[tries]
        trouble = f"{error} The service will try again."
    nightly = db.get_one(Nightly, nightly_id)
    nightly.deliveries = nightly.deliveries | {channel: trouble}
    return trouble


def _key(report: Digest) -> str:
    """The same for every try, so that a receiver can drop a repeat."""
    return f"nightly-{report.id}-{report.until:%Y%m%dT%H%M%S%f}"


def _subject(report: Digest) -> str:
    """It holds no name, so nothing that a user typed reaches a header or a chat's markup."""
    return f"Capture, {report.day}: {report.headline}"


def _post(config: Config, report: Digest) -> None:
    link = Links.public(config).report(report.id)
    night = report.model_copy(update={"sessions": report.sessions[: report.new_sessions]})
    told = night.model_dump(mode="json", include=None if config.webhook_details else _SUMMARY)
    body = {"text": f"{_subject(report)} {link or ''}".strip(), "url": link, "report": told}
    headers = {"Idempotency-Key": _key(report)}
    try:
        with httpx.stream("POST", str(config.webhook_url), json=body, headers=headers, timeout=_TIMEOUT_S) as response:
            status = response.status_code
    except httpx.HTTPError as error:
        raise DeliveryError(f"The webhook cannot be reached ({type(error).__name__}).") from None
    if status >= 500 or status in (408, 429):
        raise DeliveryError(f"The webhook answered {status}.")
    if status >= 300:
        raise DeliveryError(f"The webhook answered {status}. Check CAPTURE_WEBHOOK_URL.", lasting=True)


def letter(config: Config, report: Digest) -> EmailMessage:
    links, message = Links.public(config), EmailMessage()
    sender = config.mail_from or str(config.mail_to).split(",")[0].strip()
    message["From"], message["To"], message["Subject"] = sender, config.mail_to, _subject(report)
    message["Date"], message["Auto-Submitted"] = format_datetime(now()), "auto-generated"
    message["Message-ID"] = f"<{_key(report)}@{sender.rpartition('@')[2]}>"
    message.set_content(rendered("mail.txt", report, config, links), cte="quoted-printable")
    message.add_alternative(rendered("mail.html", report, config, links), subtype="html", cte="quoted-printable")
    if not report.quiet:
        night = sessions_csv(report, report.new_sessions)
        message.add_attachment(night, subtype="csv", filename=f"sessions-{report.day}.csv", cte="base64")
    return message


def _mail(config: Config, report: Digest) -> None:
    assert config.smtp_url
    check = "Check CAPTURE_SMTP_URL, CAPTURE_MAIL_FROM and CAPTURE_MAIL_TO."
    try:
        refused = _hand_over(config.smtp_url, letter(config, report))
    except smtplib.SMTPRecipientsRefused as error:
        code = min(code for code, _ in error.recipients.values())
        raise DeliveryError(f"The mail server refused every recipient ({code}). {check}", code >= 500) from None
    except smtplib.SMTPResponseException as error:
        raise DeliveryError(f"The mail server answered {error.smtp_code}. {check}", error.smtp_code >= 500) from None
    except smtplib.SMTPNotSupportedError as error:
        raise DeliveryError(f"{error} {check}", lasting=True) from None
    except UnicodeEncodeError:
        raise DeliveryError("The user and password in CAPTURE_SMTP_URL must be ASCII.", lasting=True) from None
    except OSError as error:
        raise DeliveryError(f"The mail server cannot be reached ({type(error).__name__}).") from None
    if refused:  # Another try would send the others a second copy.
        raise DeliveryError(f"The mail server refused {refused} of the recipients. {check}", lasting=True)


def _hand_over(url: AnyUrl, message: EmailMessage) -> int:
    """How many recipients were refused."""
    host, port, tls = str(url.host).strip("[]"), url.port or _SMTP_PORTS[url.scheme], ssl.create_default_context()
    if url.scheme == "smtps":
        server: smtplib.SMTP = smtplib.SMTP_SSL(host, port, socket.gethostname(), timeout=_TIMEOUT_S, context=tls)
    else:
        server = smtplib.SMTP(host, port, socket.gethostname(), _TIMEOUT_S)
    with server:
        server.ehlo()
        if url.scheme == "smtp" and (host not in _THIS_MACHINE or (url.username and server.has_extn("starttls"))):
            server.starttls(context=tls)
        if url.username:
            server.login(unquote(url.username), unquote(url.password or ""))
        return len(server.send_message(message))
