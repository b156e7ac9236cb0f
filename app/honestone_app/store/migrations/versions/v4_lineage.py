"""A graph records its parent, the first graph of its lineage, and its number in that lineage."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("graphs", sa.Column("parent", sa.String(32)))
    op.add_column("graphs", sa.Column("lineage", sa.String(32)))
    op.add_column("graphs", sa.Column("version", sa.Integer, nullable=False, server_default="1"))
    op.execute("UPDATE graphs SET lineage = id")
    op.create_index("ix_graphs_lineage", "graphs", ["lineage"])
