"""Which split of the whole dataset each scene is in."""

from typing import Literal

from sqlalchemy import String
from sqlalchemy.orm import Mapped, mapped_column

from capture_server.service.catalog.base import Base
from capture_server.service.catalog.models import owner

Split = Literal["train", "val", "test"]


class SceneSplit(Base):
    """Never changed, so that no model is tested on a place that an earlier version of the dataset trained it on."""

    __tablename__ = "scene_splits"
    scene_id: Mapped[str] = mapped_column(owner("scenes.id"), primary_key=True)
    split: Mapped[Split] = mapped_column(String)
