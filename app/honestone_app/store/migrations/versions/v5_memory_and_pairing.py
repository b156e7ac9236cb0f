"""A job records the memory that it needs, and the catalogue the id by which it knows its data folder."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("memory", sa.BigInteger, nullable=False, server_default="0"))
    op.create_table("pairing", sa.Column("id", sa.String(32), primary_key=True))
