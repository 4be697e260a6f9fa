"""Writers for every scan format, and the little that tests need to read the files back."""

import io
from dataclasses import dataclass, field, replace

import laspy
import numpy as np
from pye57 import libe57
from scipy.spatial.transform import Rotation

from ingest.folder import Folder
from ingest.scan import find_stations

SURVEYED_M = np.array([512_345.678, 5_412_345.678, 432.1])
PLY_TYPES = {"i1": "char", "u1": "uchar", "u2": "ushort", "i4": "int", "f4": "float", "f8": "double"}


@dataclass(frozen=True)
class Cloud:
    xyz: np.ndarray
    rgb: np.ndarray
    intensity: np.ndarray
    pose: np.ndarray = field(default_factory=lambda: np.eye(4))
    name: str = ""

    @property
    def world(self):
        return self.xyz @ self.pose[:3, :3].T + self.pose[:3, 3]

    def merged(self, shift=0.0):
        return replace(self, xyz=self.world + shift, pose=np.eye(4))


def room(seed=0, count=300, name="", size=(6.0, 4.0, 2.7)):
    """Points on the six faces of a box around a scanner that is turned and moved."""
    rng = np.random.default_rng(seed)
    xyz = rng.uniform(-0.5, 0.5, (count, 3))
    xyz[np.arange(count), rng.integers(3, size=count)] = rng.choice([-0.5, 0.5], count)
    rgb = (rng.integers(20, 230, (count, 1)) + rng.integers(-20, 20, (count, 3))).astype(np.uint8)
    pose = np.eye(4)
    pose[:3, :3] = Rotation.from_euler("xz", [rng.uniform(-0.002, 0.002), rng.uniform(0.1, 6)]).as_matrix()
    pose[:3, 3] = rng.uniform(-5, 5, 3)
    return Cloud(xyz * size + rng.normal(0, 0.001, (count, 3)), rgb, rng.uniform(0.1, 0.9, count), pose, name)


def find(root):
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    return find_stations(Folder({path: path.relative_to(root).as_posix() for path in paths}))


def read(*stations):
    """The points in the world, and their colours or None."""
    runs = [(points, station.world_from_station) for station in stations for points in station.read()]
    world = np.concatenate([points.xyz_m @ pose[:3, :3].T + pose[:3, 3] for points, pose in runs])
    return world, None if runs[0][0].rgb is None else np.concatenate([points.rgb for points, _ in runs])


def e57_fields(cloud, spherical=False, grid=False, colour_bits=8, intensity=False):
    if spherical:
        x, y, z = cloud.xyz.T
        values = np.linalg.norm(cloud.xyz, axis=1), np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))
        fields = dict(zip(("sphericalRange", "sphericalAzimuth", "sphericalElevation"), values, strict=True))
    else:
        fields = dict(zip(("cartesianX", "cartesianY", "cartesianZ"), cloud.xyz.T, strict=True))
    if colour_bits:
        colour = cloud.rgb if colour_bits == 8 else cloud.rgb.astype(np.uint16) * 257
        fields |= dict(zip(("colorRed", "colorGreen", "colorBlue"), colour.T, strict=True))
    if grid:
        fields["columnIndex"], fields["rowIndex"] = np.divmod(np.arange(len(cloud.xyz), dtype=np.uint16), 10)
    if intensity:
        fields["intensity"] = cloud.intensity
    return fields


def write_e57(path, clouds, pose_parts=("rotation", "translation"), extra=None, header=None, **layout):
    """`extra` adds or replaces point fields, and `header` adds groups of numbers to each scan."""
    file = libe57.ImageFile(str(path), "w")
    file.extensionsAdd("", libe57.E57_V1_0_URI)
    file.root().set("formatName", libe57.StringNode(file, "ASTM E57 3D Imaging Data File"))
    scans = libe57.VectorNode(file, True)
    file.root().set("data3D", scans)
    for cloud in clouds:
        pose = {
            "rotation": dict(zip("xyzw", Rotation.from_matrix(cloud.pose[:3, :3]).as_quat(), strict=True)),
            "translation": dict(zip("xyz", cloud.pose[:3, 3], strict=True)),
        }
        posed = {"pose": {part: pose[part] for part in pose_parts}} if pose_parts else {}
        scan = _structure(file, posed | (header or {}))
        if cloud.name:
            scan.set("name", libe57.StringNode(file, cloud.name))
        scans.append(scan)
        _write_points(file, scan, e57_fields(cloud, **layout) | (extra or {}), len(cloud.xyz))
    file.close()


def _structure(file, values):
    node = libe57.StructureNode(file)
    for key, value in values.items():
        node.set(key, _structure(file, value) if isinstance(value, dict) else libe57.FloatNode(file, float(value)))
    return node


def _write_points(file, scan, fields, count):
    prototype = libe57.StructureNode(file)
    for name, values in fields.items():
        whole = values.dtype.kind == "u"
        node = libe57.IntegerNode(file, 0, 0, np.iinfo(values.dtype).max) if whole else libe57.FloatNode(file, 0.0)
        prototype.set(name, node)
    points = libe57.CompressedVectorNode(file, prototype, libe57.VectorNode(file, True))
    scan.set("points", points)
    arrays = {name: np.resize(values, max(count, 1)) for name, values in fields.items()}
    buffers = libe57.VectorSourceDestBuffer()
    for name, values in arrays.items():
        buffers.append(libe57.SourceDestBuffer(file, name, values, len(values), True, True))
    writer = points.writer(buffers)
    writer.write(count)
    writer.close()


def lines(*columns, separator=" ", digits=4):
    """Integer arrays are written as integers."""
    columns = [column[:, None] if column.ndim == 1 else column for column in columns]
    formats = [f"%.{digits}f" if column.dtype.kind == "f" else "%d" for column in columns for _ in column.T]
    out = io.StringIO()
    np.savetxt(out, np.hstack(columns), formats, separator)
    return out.getvalue()


def write_ptx(path, clouds, rows=10, colour=True):
    with path.open("w") as out:
        for cloud in clouds:
            out.write(f"{len(cloud.xyz) // rows}\n{rows}\n")
            out.write(lines(cloud.pose.T[[3, 0, 1, 2], :3], digits=9) + lines(cloud.pose.T, digits=9))
            out.write(lines(cloud.xyz, cloud.intensity, *([cloud.rgb] if colour else [])))


def write_pts(path, clouds):
    with path.open("w") as out:
        for cloud in clouds:
            out.write(
                f"{len(cloud.xyz)}\n" + lines(cloud.world, (cloud.intensity * 4095 - 2048).astype(int), cloud.rgb)
            )


def write_xyz(path, clouds, digits=4):
    path.write_text("".join(lines(cloud.world, cloud.rgb, digits=digits) for cloud in clouds))


def write_las(path, clouds, point_format=2, colour_scale=257, records=(), step=(1e-4,) * 3):
    world = np.concatenate([cloud.world for cloud in clouds])
    header = laspy.LasHeader(point_format=point_format)
    header.scales, header.offsets = np.array(step), np.floor(world.min(axis=0))
    header.vlrs.extend(records)
    data = laspy.LasData(header)
    data.x, data.y, data.z = world.T
    data.intensity = (np.concatenate([cloud.intensity for cloud in clouds]) * 4095).astype(np.uint16)
    if "red" in header.point_format.dimension_names:
        rgb = np.concatenate([cloud.rgb for cloud in clouds]).astype(np.uint16) * colour_scale
        data.red, data.green, data.blue = rgb.T
    data.write(path)


def write_ply(path, clouds, encoding="binary_little_endian", coordinate="f8", colour="u1", faces=0):
    world = np.concatenate([cloud.world for cloud in clouds]).astype(coordinate)
    rgb = np.concatenate([cloud.rgb for cloud in clouds])
    rgb = (rgb * {"u1": 1, "u2": 257.0, "f4": 1 / 255}[colour]).astype(colour)
    properties = [(name, coordinate) for name in "xyz"] + [(name, colour) for name in ("red", "green", "blue")]
    header = f"ply\nformat {encoding} 1.0\ncomment written by a test\nelement vertex {len(world)}\n"
    header += "".join(f"property {PLY_TYPES[kind]} {name}\n" for name, kind in properties)
    header += f"element face {faces}\nproperty list uchar int vertex_indices\nend_header\n"
    if encoding == "ascii":
        body = (lines(world, rgb, digits=6) + "3 0 1 2\n" * faces).encode()
    else:
        order = ">" if "big" in encoding else "<"
        rows = np.rec.fromarrays([*world.T, *rgb.T], dtype=[(name, order + kind) for name, kind in properties])
        body = rows.tobytes() + (b"\3" + np.arange(3, dtype=order + "i4").tobytes()) * faces
    path.write_bytes(header.encode() + body)
