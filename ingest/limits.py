"""Sizes past which input is refused at once. Each lies far above what a crew brings from a building."""

MAX_FILES = 2_000_000
MAX_UNPACKED_BYTES = 2**40
MAX_IMAGE_PIXELS = 250_000_000
MAX_PHOTO_BYTES = 2**30
MAX_STATION_POINTS = 10_000_000_000
MAX_FRAMES = 1_000_000
MAX_TEXT_BYTES = 2**30
"""For a JSON, CSV or YAML file that is parsed whole."""
MAX_CALIBRATION_BYTES = 2**22
MAX_ZIP_DEPTH = 8
MAX_ZIP_EXPANSION = 100
"""Unpacked over packed size, zips inside it included. Scans as text, which pack best, reach about 10."""
ZIP_ALLOWANCE_BYTES = 2**28
"""Any zip may unpack to this much, however small it is."""
