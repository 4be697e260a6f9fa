"""An image against the scan rendered at its pose: for a wipe, with the scan's edges, and as three depth maps."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.geometry.lens import Lens, fitted_size, resized, size_of
from calibration.scan.render import Rendering
from capture_server.qa.figures import Comparison, DepthTrio, Picture
from capture_server.result import Result
from capture_server.result.surface import ScanSurface
from capture_server.result.tables import Pose, poses_of
from ingest.arrays import Bools, Bytes, Floats

EDGE_BGRA = (60, 255, 0, 255)
NOTHING_BGR = (56, 48, 44)
"""Where a picture has no data."""
DEPTH_PX = 256
"""An iPhone's depth map."""
DIFF_RULES = 2
"""The difference's colours run to this many times the rule, so that the rule lies half way."""
NEARER_TO_FURTHER_BGR = np.array([(10, 66, 194), (250, 250, 250), (170, 90, 20)])
"""Orange, white and blue, which colour-blind eyes tell apart. The style sheet's scale shows the same."""
_DIFFERENCE = np.stack([np.interp(np.arange(256), (0, 128, 255), each) for each in NEARER_TO_FURTHER_BGR.T], 1)


@dataclass(frozen=True)
class Scene:
    """A result's scan, to hold images against."""

    scan: ScanSurface
    up: Floats | None
    """In the world, if known."""
    rule_m: float

    @classmethod
    def of(cls, result: Result) -> "Scene | None":
        if result.scan is None:
            return None
        plan = result.report.coverage.plan if result.report.coverage else None
        up = np.array(plan.world_from_plan)[:3, 2] if plan and plan.up_known else None
        return cls(result.scan, up, result.depth_rule_m)

    def compare(
        self,
        read: Callable[[], Bytes | None],
        lens: Lens,
        row: Pose,
        longest_px: int,
        z_m: Floats | None = None,
        fellows: Sequence[Pose] = (),
    ) -> Comparison:
        """`read` gives the image in grey or BGR. It is shown upright, and `fellows` all get the same turn."""
        size = fitted_size(size_of(lens), longest_px)
        with ThreadPoolExecutor(1) as meanwhile:
            reading = meanwhile.submit(read)
            view = self.scan.render(resized(lens, size), row.matrix())
        turns, image = self._quarter_turns(fellows or [row]), reading.result()
        scan = view.rgb[..., ::-1].copy()
        scan[np.isnan(view.range_m)] = NOTHING_BGR
        edges = np.array([(0, 0, 0, 0), EDGE_BGRA], np.uint8)[np.rot90(_edges(view), turns).astype(np.uint8)]
        return Comparison(
            image=None if image is None else jpeg(np.rot90(_shrunk(image, longest_px), turns)),
            scan=jpeg(np.rot90(scan, turns)),
            edges=_encoded(edges, "png", [cv2.IMWRITE_PNG_COMPRESSION, 4]),
            depths=None if z_m is None else _trio(np.rot90(z_m, turns), np.rot90(view.z_m, turns), self.rule_m),
        )

    def _quarter_turns(self, rows: Sequence[Pose]) -> int:
        if self.up is None:
            return 0
        x, y, _ = (self.up @ poses_of(rows)[:, :3, :3]).mean(0)
        return round(np.arctan2(x, -y) / (np.pi / 2))


def thumbnail(image: Bytes, longest_px: int) -> Picture:
    return jpeg(_shrunk(image, longest_px))


def jpeg(image: Bytes) -> Picture:
    return _encoded(image, "jpeg", [cv2.IMWRITE_JPEG_QUALITY, 80])


def _encoded(image: Bytes, kind: str, options: list[int]) -> Picture:
    data = b64encode(cv2.imencode(f".{kind}", np.ascontiguousarray(image), options)[1].tobytes()).decode()
    return Picture(uri=f"data:image/{kind};base64,{data}", width=image.shape[1], height=image.shape[0])


def _shrunk(image: Bytes, longest_px: int) -> Bytes:
    return cv2.resize(image, fitted_size(image.shape[1::-1], longest_px), interpolation=cv2.INTER_AREA)


def _edges(view: Rendering) -> Bools:
    """The scan's clear changes of colour and its outlines, but not the rims of its holes."""
    nearness = np.log(np.nan_to_num(view.range_m, nan=1).clip(1e-3))
    # A step of 5% in range counts as much as a clear step in colour.
    dx, dy = ((1000 * cv2.Sobel(nearness, cv2.CV_32F, *order)).clip(-3e4, 3e4) for order in ((1, 0), (0, 1)))
    outlines = cv2.Canny(dx.astype(np.int16), dy.astype(np.int16), 500, 900, L2gradient=True)
    colours = cv2.Canny(cv2.GaussianBlur(view.rgb, (0, 0), 1), 45, 110, L2gradient=True)
    doubled = cv2.dilate(colours, np.ones((3, 3))) > 0
    near_hole = cv2.dilate(np.isnan(view.range_m).astype(np.uint8), np.ones((5, 5))) > 0
    return ((colours > 0) | (outlines > 0) & ~doubled) & ~near_hole


def _trio(phone_m: Floats, scan_m: Floats, rule_m: float) -> DepthTrio:
    size = fitted_size(phone_m.shape[::-1], DEPTH_PX)
    phone_m, scan_m = (cv2.resize(z_m, size, interpolation=cv2.INTER_NEAREST_EXACT) for z_m in (phone_m, scan_m))
    far_m = float(np.ceil(np.percentile(np.nan_to_num([phone_m, scan_m], posinf=0), 99)).clip(1))
    full_m = DIFF_RULES * rule_m
    return DepthTrio(
        _coloured(1 - phone_m / far_m, cv2.COLORMAP_VIRIDIS),
        _coloured(1 - scan_m / far_m, cv2.COLORMAP_VIRIDIS),
        _coloured(0.5 + (phone_m - scan_m) / (2 * full_m), _DIFFERENCE.astype(np.uint8)[:, None]),
        far_m,
        full_m,
    )


def _coloured(shares: Floats, colours: int | Bytes) -> Picture:
    bgr = cv2.applyColorMap((255 * np.nan_to_num(shares).clip(0, 1)).astype(np.uint8), colours)
    bgr[np.isnan(shares)] = NOTHING_BGR
    return jpeg(bgr)
