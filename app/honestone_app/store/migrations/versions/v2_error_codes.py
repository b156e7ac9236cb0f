"""A failed job or graph records its error's code. Rows from before this keep a null."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    for table in ("graphs", "jobs"):
        op.add_column(table, sa.Column("error_code", sa.String(32)))
