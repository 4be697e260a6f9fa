"""The units that a LAS file's coordinate system states, in well-known text or in GeoTIFF keys. PROJ reads both."""

import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ingest.scan.records import ScanError

OWNER, WKT_RECORD = b"LASF_Projection", 2112
EXTENDED_HEADER = struct.Struct("<2x16sHQ32x")
"""Of a record after the points: its owner, its number and its length."""
MAX_EXTENDED_RECORDS, MAX_WKT_BYTES = 100, 1 << 16
SYSTEM_KEYS = (3072, 4096)
"""The EPSG codes of a projected and of a vertical system."""
HORIZONTAL_UNIT_KEY, VERTICAL_UNIT_KEY = 3076, 4099
"""The EPSG codes of a horizontal and of a vertical unit, which overrule their systems' own."""
LINEAR_UNIT = re.compile(r'UNIT\["(?!deg|grad|rad)[^"]*",\s*(\d+(?:\.\d+)?)', re.IGNORECASE)

Units = tuple[float | None, float | None]
"""Metres in the horizontal and in the vertical unit, where they are stated."""


def stated_units(path: Path, header: Any) -> Units:
    """A system in degrees states no horizontal unit. Writers put it on local coordinates too, so the points tell."""
    records = header.vlrs.get_by_id(OWNER.decode())
    keys = {key.id: key.value_offset for record in records for key in getattr(record, "geo_keys", ())}
    texts = [record.string for record in records if hasattr(record, "string")] + list(_extended_wkt(path, header))
    if not keys and not texts:
        return None, None
    import pyproj

    linear = pyproj.database.get_units_map("EPSG", "linear").values()
    by_code = {int(unit.code): unit.conv_factor for unit in linear}
    by_keys = by_code.get(keys.get(HORIZONTAL_UNIT_KEY, 0)), by_code.get(keys.get(VERTICAL_UNIT_KEY, 0))
    by_systems = [_units_of(f"EPSG:{keys[key]}") for key in SYSTEM_KEYS if key in keys]
    horizontal, vertical = zip(*map(_units_of, texts), by_keys, *by_systems, strict=True)
    return next(filter(None, horizontal), None), next(filter(None, vertical), None)


def _units_of(definition: str) -> Units:
    import pyproj

    try:
        system = pyproj.CRS(definition)
    except pyproj.exceptions.CRSError:
        return _units_named_in(definition)
    if "Pseudo Mercator" in system.to_wkt():
        raise ScanError(
            "it is in Web Mercator, which stretches lengths by up to a half or more",
            "Export the scan in a local coordinate system, or in a national grid.",
        )
    factors = {axis.direction: axis.unit_conversion_factor for axis in system.axis_info}
    vertical = factors.pop("up", None)
    return None if system.is_geographic else next(iter(factors.values()), None), vertical


def _units_named_in(text: str) -> Units:
    """A site's own grid may be written with a unit and no projection, which is no system to PROJ."""
    horizontal, *vertical = re.split("VERT_?CR?S", text, maxsplit=1)
    factors = [LINEAR_UNIT.findall(part) for part in (horizontal, "".join(vertical))]
    horizontal_m, vertical_m = (float(found[-1]) if found else None for found in factors)
    return horizontal_m, vertical_m


def _extended_wkt(path: Path, header: Any) -> Iterator[str]:
    """laspy would load every extended record, and waveforms can fill gigabytes."""
    start, size = header.start_of_first_evlr, path.stat().st_size
    with path.open("rb") as stream:
        for _ in range(min(header.number_of_evlrs, MAX_EXTENDED_RECORDS)):
            if start + EXTENDED_HEADER.size > size:
                return
            stream.seek(start)
            owner, number, length = EXTENDED_HEADER.unpack(stream.read(EXTENDED_HEADER.size))
            if owner.startswith(OWNER) and number == WKT_RECORD:
                yield stream.read(min(length, MAX_WKT_BYTES)).partition(b"\0")[0].decode(errors="replace")
            start += EXTENDED_HEADER.size + length
