"""Machines that share no disk announce changes, and ask each other to fetch results, through the catalogue."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    announcements = op.create_table("announcements", sa.Column("made", sa.BigInteger, nullable=False))
    op.bulk_insert(announcements, [{"made": 0}])
    op.create_table(
        "api_processes", sa.Column("name", sa.Text, primary_key=True), sa.Column("seen_at", sa.Float, nullable=False)
    )
    op.create_table(
        "prefetches",
        sa.Column("process", sa.Text, sa.ForeignKey("api_processes.name", ondelete="CASCADE"), primary_key=True),
        sa.Column("job", sa.String(32), sa.ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("error", sa.Text),
    )
