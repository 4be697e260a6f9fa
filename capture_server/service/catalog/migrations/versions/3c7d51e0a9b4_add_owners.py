"""Add exports, meshes, bans and the store's identity; and who withdrew a file, and what a decision was made on"""

import sqlalchemy as sa
from alembic import op

revision = "3c7d51e0a9b4"
down_revision = "6859fa31cf25"


def upgrade() -> None:
    op.create_table(
        "store_identity",
        sa.Column("id", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_store_identity")),
    )
    op.create_table(
        "bans",
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("erasure_id", sa.String(), nullable=False, index=True),
        sa.ForeignKeyConstraint(["erasure_id"], ["erasures.id"], name=op.f("fk_bans_erasure_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("fingerprint", "erasure_id", name=op.f("pk_bans")),
    )
    op.create_table(
        "meshes",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False, index=True),
        sa.Column("scan_sha256", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name=op.f("fk_meshes_session_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_meshes")),
    )
    op.create_table(
        "mesh_sources",
        sa.Column("mesh_id", sa.String(), nullable=False),
        sa.Column("asset_id", sa.String(), nullable=False, index=True),
        sa.ForeignKeyConstraint(["asset_id"], ["assets.id"], name=op.f("fk_mesh_sources_asset_id")),
        sa.ForeignKeyConstraint(["mesh_id"], ["meshes.id"], name=op.f("fk_mesh_sources_mesh_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("mesh_id", "asset_id", name=op.f("pk_mesh_sources")),
    )
    op.create_table(
        "exports",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False, index=True),
        sa.Column("run_id", sa.String(), nullable=False, index=True),
        sa.Column("options", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("inputs", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("layout_version", sa.Integer(), nullable=False),
        sa.Column("created_by", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("key", sa.String(), nullable=True),
        sa.Column("size", sa.BigInteger(), nullable=True),
        sa.Column("summary", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name=op.f("fk_exports_run_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["session_id"], ["sessions.id"], name=op.f("fk_exports_session_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_exports")),
    )
    for table, flag in (("assets", "withdrawn"), ("blobs", "lost"), ("runs", "trimmed")):
        op.add_column(table, sa.Column(flag, sa.Boolean(), server_default=sa.false(), nullable=False))
    texts = {
        "assets": ["retired_by"],
        "decisions": ["token_id", "run_id"],
        "erasures": ["job_id", "lifted_by"],
        "runs": ["lender_id", "mesh_id"],
        "sessions": ["accepted_id"],
        "tombstones": ["written_for"],
    }
    for table, columns in texts.items():
        for column in columns:
            op.add_column(table, sa.Column(column, sa.String(), nullable=True))
    op.add_column("erasures", sa.Column("lifted_at", sa.DateTime(), nullable=True))
    op.add_column("sessions", sa.Column("tidy_at", sa.DateTime(), nullable=True))
    op.create_index(op.f("ix_runs_mesh_id"), "runs", ["mesh_id"])
    op.create_index(op.f("ix_sessions_tidy_at"), "sessions", ["tidy_at"])
