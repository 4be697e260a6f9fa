"""What else lies on the card that an uploaded folder is part of. Formatting the card would take that too."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from capture_server.client.card import LocalFile, read_card
from ingest.findings import InputError
from ingest.folder import is_junk

_WHERE_CARDS_MOUNT = ("/Volumes", "/media", "/run/media", "/mnt")


def card_around(top: Path) -> Path | None:
    """The root of the card, or of a card's copy, that `top` is or lies in."""
    home = Path.home().resolve()
    for folder in (top.resolve(), *top.resolve().parents):
        if home.is_relative_to(folder):
            return None
        if (folder / "DCIM").is_dir():
            return folder
        if os.path.ismount(folder):
            is_drive = os.name == "nt"
            return folder if is_drive or any(map(folder.is_relative_to, _WHERE_CARDS_MOUNT)) else None
    return None


def unsent_beside(top: Path, card: Path, is_sent: Callable[[LocalFile], bool]) -> list[str]:
    """The card's files and folders outside `top` that hold something unsent, by their paths on the card."""
    unsent = []
    for entry in _neighbours(top.resolve(), card):
        try:
            contents = read_card(entry)
            all_sent = not contents.lost and all(map(is_sent, contents.files))
        except InputError:  # More files than any capture has.
            all_sent = False
        if not all_sent:
            unsent.append(entry.relative_to(card).as_posix() + "/" * entry.is_dir())
    return sorted(unsent)


def _neighbours(top: Path, card: Path) -> Iterator[Path]:
    while top != card:
        yield from (entry for entry in top.parent.iterdir() if entry != top and not is_junk(entry.name))
        top = top.parent
