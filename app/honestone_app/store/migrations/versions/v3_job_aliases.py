"""A job records the alias that it takes when it succeeds."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("alias", sa.String(64)))
