"""Add nightly reports"""

import sqlalchemy as sa
from alembic import op

revision = "6859fa31cf25"
down_revision = "bf24db0b0073"


def upgrade() -> None:
    op.create_table(
        "nightlies",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("night", sa.Date(), nullable=True),
        sa.Column("since", sa.DateTime(), nullable=True),
        sa.Column("until", sa.DateTime(), nullable=False),
        sa.Column("late", sa.Boolean(), nullable=False),
        sa.Column("headline", sa.String(), nullable=False),
        sa.Column("deliveries", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_nightlies")),
        sa.UniqueConstraint("night", name=op.f("uq_nightlies_night")),
    )
    op.create_table(
        "nightly_entries",
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("first_in", sa.Integer(), nullable=False),
        sa.Column("replaced_in", sa.Integer(), nullable=True),
        sa.Column("json", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["first_in"], ["nightlies.id"], name=op.f("fk_nightly_entries_first_in"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["session_id"], ["sessions.id"], name=op.f("fk_nightly_entries_session_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("session_id", "first_in", name=op.f("pk_nightly_entries")),
    )
