"""Add scene splits"""

import sqlalchemy as sa
from alembic import op

revision = "95bf80bb11c8"
down_revision = "978305df8792"


def upgrade() -> None:
    op.create_table(
        "scene_splits",
        sa.Column("scene_id", sa.String(), nullable=False),
        sa.Column("split", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["scene_id"], ["scenes.id"], name=op.f("fk_scene_splits_scene_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("scene_id", name=op.f("pk_scene_splits")),
    )
