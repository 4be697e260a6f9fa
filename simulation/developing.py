"""What a camera does to a picture before it saves a JPEG. A strength of 1 is a usual camera's."""

import cv2
import numpy as np

from simulation.common import Array

PLAIN_QUALITY, QUALITY_LOSS = 93, 6
NOISE_LEVELS = 4.0  # differences this small are taken for noise, and faint texture goes with them
SHADOW_LIFT = 0.25  # local tone mapping: how far a region's brightness is drawn to the middle
REGION_WIDTHS = 0.04
CONTRAST = 0.35  # the share of an S-shaped tone curve
SATURATION = 0.15
SHARPENING, HALO_PX = 0.7, 1.2


def jpeg_quality(strength: float) -> int:
    return max(round(PLAIN_QUALITY - QUALITY_LOSS * strength), 1)


def developed(rgb: Array, strength: float) -> Array:
    if not strength:
        return rgb
    picture = cv2.bilateralFilter(rgb, 5, 3 * NOISE_LEVELS * strength, 1.5).astype(np.float32) / 255
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    colour = (picture - grey[..., None]) * (1 + SATURATION * strength)
    grey = np.minimum(grey * (0.5 / _regional_brightness(grey)) ** (SHADOW_LIFT * strength), 1)
    grey += CONTRAST * strength * (grey**2 * (3 - 2 * grey) - grey)
    grey += SHARPENING * strength * (grey - cv2.GaussianBlur(grey, (0, 0), HALO_PX))
    return np.clip(255 * (grey[..., None] + colour), 0, 255).round().astype(np.uint8)


def _regional_brightness(grey: Array) -> Array:
    small = cv2.resize(grey, (96, 64), interpolation=cv2.INTER_AREA)
    soft = cv2.GaussianBlur(small, (0, 0), 96 * REGION_WIDTHS)
    return cv2.resize(np.maximum(soft, 0.05), grey.shape[::-1])
