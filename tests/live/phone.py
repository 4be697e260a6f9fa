"""An app written from docs/live.md alone. It shares no code with the product."""

import io
import json
import secrets
import zipfile

import av
import numpy as np
from PIL import Image
from scipy.spatial.transform import Rotation

from tests.ingest.phone.writers import numbered_image

SIZE, START_S = (128, 96), 5000.25


def mp4(pictures, codec="libx264", options=None, container_options=None):
    quiet = {"x265-params": "log-level=none:pools=none"} if codec == "libx265" else {}
    with av.open(file := io.BytesIO(), "w", "mp4", container_options=container_options) as container:
        height, width = pictures[0].shape
        stream = container.add_stream(codec, 60, quiet | (options or {}), width=width, height=height, pix_fmt="yuv420p")
        for picture in pictures:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "gray")))
        container.mux(stream.encode())
    return file.getvalue()


def png(values):
    Image.fromarray(values).save(file := io.BytesIO(), "png")
    return file.getvalue()


def zipped(files, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return file.getvalue()


class Phone:
    """A slow walk at 60 FPS. Change its arrays to put a fault in."""

    def __init__(self, segments=4, length=30, size=SIZE, **encoding):
        self.length, self.size, self.encoding = length, size, encoding
        seconds = np.arange(segments * length) / 60
        self.times_s = START_S + seconds
        self.poses = np.tile(np.eye(4), (len(seconds), 1, 1))
        self.poses[:, :3, :3] = Rotation.from_euler("y", 0.3 * seconds[:, None]).as_matrix()
        self.poses[:, :3, 3] = seconds[:, None] * (0.3, 0, 0.1)
        focal, (cx, cy) = 0.75 * size[0], np.array(size) / 2
        self.lenses = np.tile([[focal, 0, cx], [0, focal, cy], [0, 0, 1]], (len(seconds), 1, 1))

    def description(self, name="take"):
        width, height = self.size
        own = {"width": width, "height": height, "fps": 60, "first_timestamp_s": START_S}
        return {"name": name, "key": secrets.token_hex(8), **own}

    def log(self, number):
        rows = range(number * self.length, (number + 1) * self.length)
        frames = [
            {
                "timestamp_s": self.times_s[row],
                "transform": None if np.isnan(self.poses[row]).any() else self.poses[row].T.ravel().tolist(),
                "intrinsics": self.lenses[row].T.ravel().tolist(),
            }
            for row in rows
        ]
        still = {"acceleration_g": [0, -1, 0], "rotation_rate_rad_s": [0, 0.3, 0]}
        imu = [{"timestamp_s": time_s, **still} for time_s in np.sort(self.times_s[rows])]
        return {"first_frame": rows[0], "frames": frames, "imu": imu}

    def files(self, number):
        rows = range(number * self.length, (number + 1) * self.length)
        video = mp4([numbered_image(row, self.size) for row in rows], **self.encoding)
        files = {"segment.json": self.log(number), "video.mp4": video}
        for index, row in enumerate(rows):
            files[f"depth/{index}.png"] = png(np.full((24, 32), 1000 + row, np.uint16))
            files[f"confidence/{index}.png"] = png(np.full((24, 32), row % 3, np.uint8))
        return files


class Take:
    """One stream of a phone, in a session of its own."""

    def __init__(self, api, phone):
        self.api, self.phone, self.description = api, phone, phone.description()
        self.session = "sessions/" + api.post("sessions", json={"scene": secrets.token_hex(8)}).json()["id"]
        created = api.post(f"{self.session}/streams", json=self.description).raise_for_status()
        self.url = f"streams/{created.json()['id']}"

    def put(self, number, content=None, api=None):
        content = zipped(self.phone.files(number)) if content is None else content
        return (api or self.api).put(f"{self.url}/segments/{number}", content=content)

    def findings(self, number):
        return self.put(number).raise_for_status().json()["findings"]

    def finish(self, segments, **options):
        return self.api.post(f"{self.url}/finish", json={"segments": segments, **options})

    def state(self):
        return self.api.get(self.url).json()
