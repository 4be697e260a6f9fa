"""PTX, PTS and XYZ, as people save them."""

import numpy as np
import pytest

from ingest.findings import UnreadableFileError
from tests.ingest.scan.writers import find, lines, read, room, write_pts, write_ptx

CLOUD = room(count=1200).merged()
XYZ, RGB, INTENSITY = CLOUD.xyz, CLOUD.rgb, CLOUD.intensity
GRID = np.column_stack(np.divmod(np.arange(1200), 40))
NORMALS = np.abs(XYZ) / np.linalg.norm(XYZ, axis=1, keepdims=True)
BYTE_INTENSITY = (INTENSITY * 255).astype(int)
PLAIN = lines(XYZ, RGB)


def labelled(content, template, *labels):
    """Each line in the template, with the labels in turn."""
    return "".join(
        template.format(line=line, label=labels[n % len(labels)], n=n) + "\n"
        for n, line in enumerate(content.splitlines())
    )


SAME_CLOUD = {
    "decimal commas, and commas with spaces": PLAIN.replace(".", ",").replace(" ", ", "),
    "class last": "x,y,z,r,g,b,class\n"
    + labelled(PLAIN.replace(" ", ","), "{line},{label}", "wall", "chair 2", "", "7"),
    "class in quotes": labelled(PLAIN.replace(" ", ","), '{line},"{label}"', "Tür, alt", "#4; wall"),
    "class with spaces": labelled(PLAIN, "{line} {label}", "dining table", "floor") + "# the end\n",
    "name first": "\ufeff" + labelled(PLAIN, "P{n} {line}", ""),
    "name first in a spreadsheet": "Name;X;Y;Z;R;G;B\r\n"
    + labelled(PLAIN.replace(".", ",").replace(" ", ";"), "{label} {n};{line}\r", "Punkt", "Neuer Punkt"),
    "titles with numbers": "Scanner position: 1.5 2.5 3.5\nVersion 2.1\n17.05.2024 12:30\n# 1.5 2.5 3.5 1 2 3\n"
    + PLAIN,
    "tabs": PLAIN.replace(" ", "\t"),
    "commas": PLAIN.replace(" ", ","),
    "commas and spaces": PLAIN.replace(" ", ", "),
    "padded": PLAIN.replace(" ", "   ").replace("\n", " \n  "),
    "decimal commas": PLAIN.replace(".", ","),
    "spreadsheet": "\ufeffX;Y;Z;R;G;B\r\n" + PLAIN.replace(".", ",").replace(" ", ";").replace("\n", ";\r\n"),
    "quoted": "".join('"' + line.replace(" ", '";"') + '"\n' for line in PLAIN.replace(".", ",").splitlines()),
    "byte order mark": "\ufeff" + PLAIN,
    "carriage returns": PLAIN.replace("\n", "\r"),
    "blank lines": "\n" + PLAIN.replace("\n", "\n\n"),
    "no last newline": PLAIN.rstrip(),
    "title": "Room 2, exported 2024-05-17\n\n" + PLAIN + "# the end\n",
    "header and count": "//X Y Z R G B\n1200\n" + PLAIN,
    "header in another order": "Blue,Green,Red,Z,Y,X\n" + lines(RGB[:, ::-1], XYZ[:, ::-1], separator=","),
    "row and column": lines(GRID, XYZ, RGB),
    "row, column and intensity": lines(GRID, XYZ, RGB, INTENSITY),
    "point number": lines(np.arange(1200), XYZ, RGB),
    "intensity before": lines(XYZ, BYTE_INTENSITY, RGB),
    "intensity after": lines(XYZ, RGB, BYTE_INTENSITY),
    "normals": lines(XYZ, NORMALS, RGB / 255),
    "16 bits": lines(XYZ, RGB.astype(int) * 257),
    "millimetres": "X [mm]\tY [mm]\tZ [mm]\tR\tG\tB\n" + lines(XYZ * 1000, RGB, separator="\t", digits=1),
    "feet": "units: ft\n" + lines(XYZ / 0.3048, RGB),
    "lost returns": "0 0 0 0 0 0\nnan nan nan 0 0 0\n" + PLAIN,
}


@pytest.mark.parametrize("form", SAME_CLOUD)
@pytest.mark.parametrize("file", ["a.xyz", "a.csv"])
def test_every_spelling_gives_the_same_cloud(tmp_path, form, file):
    (tmp_path / file).write_bytes(SAME_CLOUD[form].encode())
    found = find(tmp_path)
    assert not found.findings
    world, rgb = read(*found.parts)
    np.testing.assert_allclose(world, XYZ, atol=1e-4)
    np.testing.assert_array_equal(rgb, RGB)


@pytest.mark.parametrize("before", [[], [GRID]])
@pytest.mark.parametrize(("after", "grey"), [([], False), ([NORMALS], False), ([BYTE_INTENSITY], True)])
def test_clouds_without_colour(tmp_path, before, after, grey):
    (tmp_path / "a.xyz").write_text(lines(*before, XYZ, *after))
    world, rgb = read(*find(tmp_path).parts)
    np.testing.assert_allclose(world, XYZ, atol=1e-4)
    assert np.corrcoef(rgb[:, 0], INTENSITY)[0, 1] > 0.99 if grey else rgb is None


@pytest.mark.parametrize("per_metre", [1000, 100, 1 / 0.0254, 1 / 0.3048])
@pytest.mark.parametrize("digits", [0, 3])
def test_an_unstated_unit_is_asked_for(tmp_path, per_metre, digits):
    (tmp_path / "a.xyz").write_text(lines(XYZ * per_metre, RGB, digits=digits))
    found = find(tmp_path)
    assert not found.parts
    assert "units: mm" in found.findings[0].message


def test_a_hall_that_states_metres_is_read(tmp_path):
    (tmp_path / "a.xyz").write_text("units: m\n" + lines(XYZ * 4))
    np.testing.assert_allclose(read(*find(tmp_path).parts)[0], XYZ * 4, atol=1e-4)


def test_colour_that_cannot_be_told_from_intensity_is_read_in_grey(tmp_path):
    (tmp_path / "a.xyz").write_text(lines(XYZ, RGB, RGB.mean(axis=1).astype(int)))
    found = find(tmp_path)
    assert [finding.code for finding in found.findings] == ["scan_colour_unclear"]
    assert not np.ptp(read(*found.parts)[1], axis=1).any()


@pytest.mark.parametrize("line", ["1.5 2.5", "1.5 2.5 3.5 4", "1.5 2.5 x 1 2 3"])
def test_an_odd_line_is_named(tmp_path, line):
    (tmp_path / "a.xyz").write_text(PLAIN + line + "\n" + PLAIN)
    with pytest.raises(UnreadableFileError, match=f"line 1,201 should hold 6 numbers but reads '{line}'"):
        read(*find(tmp_path).parts)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN[:-9],
        '"1,51","2,52","3,53"\n' * 9,
        "1,234.5 2,345.6 10.5\n" * 9,
        "1 234,5;2 345,6;10,5\n" * 9,
        "Not a cloud\n",
    ],
    ids=["cut", "quoted commas", "thousands", "spaced thousands", "words"],
)
@pytest.mark.parametrize("space", [" ", "\u202f"])
def test_what_could_be_misread_is_refused_at_opening(tmp_path, content, space):
    (tmp_path / "a.xyz").write_bytes(content.replace(" ", space).encode())
    found = find(tmp_path)
    assert not found.parts
    assert [finding.code for finding in found.findings] == ["unreadable_file"]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [("x,y,z,r,g,b\n" + PLAIN.replace(" ", "m,"), "utf-8"), ("x y z r g b\n" + PLAIN, "utf-16")],
    ids=["units in cells", "utf-16"],
)
def test_a_table_headed_as_a_cloud_is_reported_when_it_does_not_parse(tmp_path, content, encoding):
    (tmp_path / "a.csv").write_text(content, encoding)
    assert [finding.code for finding in find(tmp_path).findings] == ["unreadable_file"]


@pytest.mark.parametrize("before", ["", "x y z r g b\n", "1201\n"], ids=["bare", "header", "count"])
@pytest.mark.parametrize(
    "line",
    [
        "1.5 2.5",
        "1.5 2.x5 3.5 1 2 3",
        "?.5 2.5 3.5 1 2 3",
        "1.52.5 3.5 1 2 3",
        "15x0 2500 3500 1 2 3",
        "1,5 2,x 3,5 1 2 3",
    ],
)
def test_a_damaged_first_row_is_named_and_not_taken_for_a_title(tmp_path, before, line):
    (tmp_path / "a.xyz").write_text(f"{before}{line}\n{PLAIN}")
    with pytest.raises(UnreadableFileError, match=f"line {2 if before else 1} should hold 6 numbers"):
        read(*find(tmp_path).parts)


@pytest.mark.parametrize("x", ["\u2212{}", "({})", "{}m"])
def test_an_oddly_spelt_coordinate_is_not_skipped_as_a_label(tmp_path, x):
    rows = (line.split(" ", 1) for line in lines(np.abs(XYZ), INTENSITY, RGB).splitlines())
    (tmp_path / "a.xyz").write_bytes("".join(f"{x.format(first)} {rest} wall\n" for first, rest in rows).encode())
    found = find(tmp_path)
    assert not found.parts and "line 1,200 should hold" in found.findings[0].message


def test_a_damaged_number_beside_labels_is_named(tmp_path):
    content = labelled(PLAIN, "{line} {label}", "wall")
    (tmp_path / "a.xyz").write_text(content + "1.5 2.x5 3.5 1 2 3 wall\n" + content)
    with pytest.raises(UnreadableFileError, match="line 1,201 should hold 6 numbers"):
        read(*find(tmp_path).parts)


@pytest.mark.parametrize("before", ["", "units: m\n", "X,Y,Z,R,G,B\n"])
@pytest.mark.parametrize(
    "columns", [[XYZ], [XYZ[:30], RGB[:30]], [np.arange(1200), XYZ, INTENSITY]], ids=["xyz", "few", "numbered"]
)
@pytest.mark.parametrize("digits", [1, 4])
def test_a_comma_as_decimal_mark_and_separator_is_refused(tmp_path, before, columns, digits):
    content = lines(*columns, separator=",", digits=digits).replace(".", ",")
    header = before if len(columns) > 1 else before.replace(",R,G,B", "")
    (tmp_path / "a.xyz").write_text(header + content)
    found = find(tmp_path)
    assert not found.parts and "both the decimal mark and the separator" in found.findings[0].message


def test_whole_millimetres_between_commas_are_read(tmp_path):
    xyz_mm = np.round(1000 * (XYZ - XYZ.min(axis=0)) + 1).astype(int)
    (tmp_path / "a.xyz").write_text("units: mm\n" + lines(xyz_mm, RGB, separator=","))
    np.testing.assert_allclose(read(*find(tmp_path).parts)[0], xyz_mm / 1000)


def test_other_text_is_left_alone(tmp_path):
    long = room(count=40_000).xyz
    time = np.arange(len(long)) / 100
    files = {
        "README.txt": "Room 12\n3 stations\n1 2 3\n",
        "targets.csv": "x,y,z\n" + lines(XYZ[:20], separator=","),
        "imu.csv": lines(time, long, separator=","),
        "gyro.csv": "gx,gy,gz,gw\n" + lines(long, long[:, 0], separator=","),
        "odometry.csv": "timestamp, x, y, z\n" + lines(time, long, separator=", "),
        "poses.txt": lines(long, long, long[:, 0]),
        "counts.csv": lines(RGB, RGB, separator=","),
        "events.log": labelled(lines(long), "2024-05-17T10:00:{n} INFO {line}", ""),
        "empty.txt": "",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    found = find(tmp_path)
    assert (found.parts, found.findings, found.claimed) == ([], [], set())


def test_pts_may_hold_more_lines_than_it_states(tmp_path):
    write_pts(tmp_path / "a.pts", [CLOUD])
    (tmp_path / "a.pts").write_text((tmp_path / "a.pts").read_text().replace("1200\n", "1100\n", 1))
    np.testing.assert_allclose(read(*find(tmp_path).parts)[0], XYZ, atol=1e-4)


def test_ptx_lost_returns_may_be_short_lines(tmp_path):
    cloud = room()
    cloud.xyz[::2], cloud.rgb[::2], cloud.intensity[::2] = 0, 0, 0.5
    write_ptx(tmp_path / "a.ptx", [cloud])
    (tmp_path / "a.ptx").write_text((tmp_path / "a.ptx").read_text().replace("0.5000 0 0 0\n", "0.5\n"))
    np.testing.assert_allclose(read(*find(tmp_path).parts)[0], cloud.world[1::2], atol=1e-4)


def test_a_ptx_matrix_that_scales_still_gives_a_rigid_pose(tmp_path):
    cloud = room()
    cloud.pose[:3, 2] *= 2
    write_ptx(tmp_path / "a.ptx", [cloud], colour=False)
    (station,) = find(tmp_path).parts
    rotation = station.world_from_station[:3, :3]
    np.testing.assert_allclose(rotation @ rotation.T, np.eye(3), atol=1e-12)
    np.testing.assert_allclose(read(station)[0], cloud.world, atol=2e-4)


def test_the_scans_before_a_cut_in_a_ptx_are_kept(tmp_path):
    write_ptx(tmp_path / "a.ptx", [room(0), room(1)])
    (tmp_path / "a.ptx").write_bytes((tmp_path / "a.ptx").read_bytes()[:-500])
    found = find(tmp_path)
    np.testing.assert_allclose(read(*found.parts)[0], room(0).world, atol=1e-4)
    assert "cut off" in found.findings[0].message
