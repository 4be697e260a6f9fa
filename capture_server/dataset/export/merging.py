"""The files that list all scenes of a dataset."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from ingest.text import decode_text

FRAMES = "frames.csv"
INDEXES = ("train/index.json", "test/index.json", "evaluation_index.json")
"""MVSplat's. Their keys start with the scene's id."""
SPLIT_LISTS = {"train": "splits/nvs_sem_train.txt", "val": "splits/nvs_sem_val.txt", "test": "splits/nvs_test.txt"}
"""ScanNet++'s. Its toolkit fails if a list that a config names is missing, so empty ones are written too."""


def is_shared(name: str) -> bool:
    return name in (FRAMES, *INDEXES, *SPLIT_LISTS.values())


def merged(shares: Mapping[str, Mapping[str, str]]) -> dict[str, str]:
    """The text of each shared file, from each scene's own version of it."""
    versions: dict[str, dict[str, str]] = defaultdict(dict)
    for scene_id, files in shares.items():
        for name, text in files.items():
            versions[name][scene_id] = text
    return {name: _table(texts) if name == FRAMES else _index(texts) for name, texts in versions.items()}


def split_lists(
    out: Path, exported: Collection[str], assigned: Mapping[str, str], dropped: Collection[str]
) -> dict[str, str]:
    """The lists as the user left them in `out`, with newly exported scenes in `train`.

    Scenes from a service go to the split that is `assigned` to them, unless they are `dropped`.
    """
    lists = {}
    for split, name in SPLIT_LISTS.items():
        listed = decode_text((out / name).read_bytes()).split() if (out / name).exists() else []
        present = [scene for scene in listed if scene in exported or (out / "data" / scene).exists()]
        lists[split] = [scene for scene in present if scene not in assigned and scene not in dropped]
        lists[split] += [scene for scene in assigned if assigned[scene] == split]
    lists["train"] += [scene for scene in exported if not any(scene in scenes for scenes in lists.values())]
    return {SPLIT_LISTS[split]: "".join(f"{scene}\n" for scene in scenes) for split, scenes in lists.items()}


def _table(texts: Mapping[str, str]) -> str:
    """With a last column that names each row's scene."""
    rows = []
    for scene_id, text in texts.items():
        rows += [row | {"scene": scene_id} for row in csv.DictReader(io.StringIO(text, newline=""))]
    table = csv.DictWriter(whole := io.StringIO(), list({column: None for row in rows for column in row}))
    table.writeheader()
    table.writerows(rows)
    return whole.getvalue()


def _index(texts: Mapping[str, str]) -> str:
    return json.dumps({key: value for text in texts.values() for key, value in json.loads(text).items()}, indent=1)
