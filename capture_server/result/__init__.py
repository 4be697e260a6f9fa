"""A result folder: `Result` reads one, and the modules beside it define its files."""

from capture_server.result.layout import CLOUD as CLOUD
from capture_server.result.layout import FIGURES as FIGURES
from capture_server.result.layout import FRAMES as FRAMES
from capture_server.result.layout import LIGHT_MESH as LIGHT_MESH
from capture_server.result.layout import MESHES as MESHES
from capture_server.result.layout import PAGE as PAGE
from capture_server.result.layout import PHOTOS as PHOTOS
from capture_server.result.layout import REPORT as REPORT
from capture_server.result.layout import STATIONS as STATIONS
from capture_server.result.layout import SURFACE as SURFACE
from capture_server.result.reader import Result as Result
