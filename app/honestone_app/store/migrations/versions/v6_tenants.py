"""Graphs, jobs and aliases belong to tenants, and all earlier ones to the default tenant.

The sizes of earlier graphs and results stay null here, since a migration has no data folder. The service measures them.
"""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    for table in ("graphs", "jobs"):
        op.add_column(table, sa.Column("tenant", sa.String(64), nullable=False, server_default="default"))
        op.add_column(table, sa.Column("number", sa.Integer, nullable=False, server_default="0"))
        op.add_column(table, sa.Column("stored_bytes", sa.BigInteger))
        op.execute(f"UPDATE {table} SET number = seq")  # so that a cursor from before the upgrade keeps its place
        op.create_index(f"ix_{table}_tenant", table, ["tenant", "number"])

    # SQLite cannot change a primary key, so the table is made anew.
    earlier = op.get_bind().execute(sa.text("SELECT name, job, updated_at FROM aliases")).mappings().all()
    op.drop_table("aliases")
    aliases = op.create_table(
        "aliases",
        sa.Column("tenant", sa.String(64), primary_key=True),
        sa.Column("name", sa.String(64), primary_key=True),
        sa.Column("job", sa.String(32), sa.ForeignKey("jobs.id"), nullable=False, index=True),
        sa.Column("updated_at", sa.Float, nullable=False),
    )
    op.bulk_insert(aliases, [{**alias, "tenant": "default"} for alias in earlier])
