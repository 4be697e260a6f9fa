from tests.ingest.photo.writers import SHOT, arw, exif_bytes, find, heif, jpeg, picture, save


def write(root, *files):
    for seed, file in enumerate(files):
        save(root / file, jpeg(picture(seed)))


def names(found):
    return [photo.name for photo in found.parts]


def test_a_raw_and_its_jpeg_or_hif_are_one_photo(tmp_path):
    write(tmp_path, "DSC1.jpg")
    save(tmp_path / "DSC2.HIF", heif(picture(2)))
    for number in (1, 2, 3):
        save(tmp_path / f"DSC{number}.ARW", arw(picture(number)))
    found = find(tmp_path)
    assert (names(found), found.findings, len(found.claimed)) == (["DSC1.jpg", "DSC2.HIF", "DSC3.ARW"], [], 5)


def test_across_folders_a_pair_needs_the_same_time(tmp_path):
    for number, taken_at in ((1, SHOT["DateTimeOriginal"]), (2, "2026:11:03 11:00:00")):
        save(tmp_path / f"slot1/DSC{number}.JPG", jpeg(picture(number), exif_bytes(**SHOT)))
        save(tmp_path / f"slot2/DSC{number}.ARW", arw(picture(number), taken_at=taken_at))
    assert names(find(tmp_path)) == ["DSC1.JPG", "DSC2.JPG", "DSC2.ARW"]


def test_the_raw_stands_in_for_a_jpeg_that_does_not_open(tmp_path):
    save(tmp_path / "DSC1.JPG", b"")
    save(tmp_path / "DSC1.ARW", arw(picture()))
    found = find(tmp_path)
    assert names(found) == ["DSC1.ARW"]
    assert [(f.code, f.file, f.photos) for f in found.findings] == [("unreadable_file", "DSC1.JPG", None)]


def test_one_name_in_two_card_folders_is_two_photos(tmp_path):
    for seed, file in enumerate(["100MSDCF/DSC1.JPG", "101MSDCF/DSC2.JPG", "101MSDCF/dsc1.jpg"]):
        save(tmp_path / file, jpeg(picture(seed), exif_bytes(**SHOT)))
    assert names(find(tmp_path)) == ["100MSDCF/DSC1.JPG", "DSC2.JPG", "101MSDCF/dsc1.jpg"]


def test_exact_copies_count_once(tmp_path):
    for file in ("backup/card/DSC1.JPG", "card/DSC1 copy.JPG", "card/DSC1.JPG"):
        save(tmp_path / file, jpeg(picture()))
    found = find(tmp_path)
    assert [(photo.name, photo.file) for photo in found.parts] == [("DSC1.JPG", "card/DSC1.JPG")]
    assert [(finding.code, finding.severity) for finding in found.findings] == [("duplicate_photo", "info")]


def test_thumbnails_masks_and_derived_pictures_are_left_out_and_listed(tmp_path):
    write(
        tmp_path / "Mask museum",
        "dslr/original_images/DSC1.JPG",
        "dslr/resized_images/DSC1.JPG",
        "dslr/resized_images/DSC2.JPG",
        "dslr/resized_undistorted_images/DSC2.JPG",
        "dslr/resized_anon_masks/DSC3.JPG",
        "iphone/rgb/frame_000000.jpg",
        "panocam/images/0.jpg",
        "PRIVATE/M4ROOT/THMBNL/C0001T01.JPG",
    )
    found = find(tmp_path)
    assert [(p.name, p.path.parent.name) for p in found.parts] == [
        ("DSC1.JPG", "original_images"),
        ("DSC2.JPG", "resized_images"),
    ]
    assert [(finding.code, finding.severity) for finding in found.findings] == [("derived_pictures", "info")]


def test_an_unreadable_photo_is_named_and_the_rest_opens(tmp_path):
    write(tmp_path, "card/DSC1.JPG")
    save(tmp_path / "card/DSC2.JPG", b"<html>")
    found = find(tmp_path)
    assert names(found) == ["DSC1.JPG"]
    assert [(f.code, f.file, f.photos) for f in found.findings] == [("unreadable_file", "card/DSC2.JPG", ("DSC2.JPG",))]
