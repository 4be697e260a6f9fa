"""Which sessions share a device, and what to call it. One with no serial number is told apart by its crew."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from capture_server.result.report import Device
from capture_server.service.nightly.entry import Entry


class Identity(NamedTuple):
    name: str
    detail: str
    setup: object = None


def lens_of(entry: Entry) -> Identity | None:
    """A calibration belongs to a lens on one body, at one zoom and size."""
    if not (use := entry.lens):
        return None
    camera = use.camera
    name = _named(camera.lens, "Unnamed fisheye" if "FISHEYE" in use.model else "Unnamed lens")
    zoom = f"{camera.focal_mm:g} mm, " if camera.focal_mm else ""
    body = _named(camera.body, "unnamed camera") + _whose(camera.body, entry)
    return Identity(name, f"{zoom}{use.width} \N{MULTIPLICATION SIGN} {use.height}, on {body}", camera.setup)


def body_of(entry: Entry) -> Identity | None:
    if not entry.lens:
        return None
    body = entry.lens.camera.body
    return Identity(_named(body, "Unnamed camera"), "" if body.tag else f"used by {entry.crew}")


def phone_of(entry: Entry) -> Identity | None:
    if not entry.phone:
        return None
    return Identity(_named(entry.phone.phone, "Phone"), entry.phone.app + _whose(entry.phone.phone, entry))


def grouped(entries: Iterable[Entry], identify: Callable[[Entry], Identity | None]) -> dict[Identity, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        if identity := identify(entry):
            groups[identity].append(entry)
    return groups


def _named(device: Device, otherwise: str) -> str:
    return (device.model or otherwise) + (f" #{device.tag}" if device.tag else "")


def _whose(device: Device, entry: Entry) -> str:
    return "" if device.tag else f", used by {entry.crew}"
