"""Where each file lies in a result folder."""

from pathlib import Path

FORMAT_VERSION = 1

MANIFEST, REPORT, PAGE = Path("manifest.json"), Path("report.json"), Path("report.html")
FIGURES = Path("figures.json")
STATIONS, SURFACE = Path("scans/stations.csv"), Path("scans/surface")
PHOTOS, COLMAP, UNDISTORTED = Path("dslr/frames.csv"), Path("dslr/colmap"), Path("dslr/undistorted")
FRAMES, RECORDING_CHECKS = Path("iphone/frames.csv"), Path("iphone/checks.json")

CLOUD = Path("scans/pc_aligned.ply")
MESHES = {share: Path(f"scans/mesh_aligned_{share}.ply") for share in (0.125, 0.05, 0.015)}
"""By their share of the reconstructed faces. Like the cloud: binary, with colours, and doubles in the world's frame."""
LIGHT_MESH = Path("scans/mesh_light.ply")
"""For the browser: floats relative to the surface's origin, which its header repeats as `comment origin_m X Y Z`."""
