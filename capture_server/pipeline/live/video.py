"""Encoded pictures, moved from one MP4 to another without being decoded."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer

from capture_server.pipeline.live.format import VIDEO
from ingest.findings import InputError
from ingest.phone.take import Directory, File, Take
from ingest.phone.video import MAX_REORDERING, Video, open_video


def segment_video(content: bytes, scratch: Path) -> Video:
    """Valid until the next call with the same folder."""
    (path := scratch / VIDEO).write_bytes(content)
    take = Take(Directory("", {VIDEO: File(path, VIDEO)}), VIDEO, alone=True)
    video = open_video(take, VIDEO)
    if video is None or take.findings:
        raise InputError(f"{VIDEO} is cut off, or is no MP4 that stands alone. Finish writing it before sending it.")
    return video


class Remuxer:
    """The video ticks evenly. The log says when each frame was really taken."""

    def __init__(self, container: OutputContainer, fps: float | None) -> None:
        self._container, self._tick_s = container, Fraction(1, max(round(fps or 60), 1))
        self._stored = 0

    def append(self, source: av.VideoStream, packets: "Iterable[tuple[int, av.Packet[Any]]]") -> None:
        """The packets come as stored, each with its place among them as they are shown."""
        if not self._container.streams:
            self._container.add_stream_from_template(source, opaque=True).time_base = self._tick_s
        first = self._stored
        for shown, packet in packets:
            packet.stream, packet.time_base, packet.duration = self._container.streams[0], self._tick_s, 1
            packet.pts, packet.dts = first + shown, self._stored - MAX_REORDERING
            self._container.mux(packet)
            self._stored += 1
