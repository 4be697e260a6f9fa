"""The files of a result folder, as types. Everything that writes or reads one goes through here."""

from pathlib import Path

FORMAT_VERSION = 1

MANIFEST, REPORT, PAGE = Path("manifest.json"), Path("report.json"), Path("report.html")
STATIONS, SURFACE = Path("scans/stations.csv"), Path("scans/surface")
PHOTOS, COLMAP, UNDISTORTED = Path("dslr/frames.csv"), Path("dslr/colmap"), Path("dslr/undistorted")
FRAMES, RECORDING_CHECKS = Path("iphone/frames.csv"), Path("iphone/checks.json")
