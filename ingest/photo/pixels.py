"""What the formats' decoders share."""

import cv2

from ingest.arrays import Bytes


def shrunk_size(size: tuple[int, int], longest_px: int) -> tuple[int, int]:
    scale = min(1.0, longest_px / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def shrink(image: Bytes, size: tuple[int, int]) -> Bytes:
    """Averages over areas, so the picture's edges stay where they are and a lens scales by a plain factor."""
    if image.shape[1::-1] == size:
        return image
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA).astype("uint8", copy=False)
