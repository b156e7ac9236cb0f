"""The catalogue's tables. A change here needs a migration; a test compares the two."""

from sqlalchemy import JSON, BigInteger, Column, Float, ForeignKey, Index, Integer, MetaData, String, Table, Text

metadata = MetaData()

# Times are seconds since the epoch. `seq` orders all rows, and `id` is what clients see.
# `number` orders one tenant's rows for paging, so that a cursor does not tell how many the others have made.
# `beats` counts heartbeats. `retry_key` and `request_digest` are explained in `requests.py`, and
# `stored_bytes` in `quotas.py`.
graphs = Table(
    "graphs",
    metadata,
    Column("seq", Integer, primary_key=True),
    Column("id", String(32), nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("status", String(16), nullable=False),
    Column("report", JSON, nullable=False),
    Column("error", Text),
    Column("error_code", String(32)),
    Column("beats", Integer, nullable=False, default=0),
    Column("created_by", Text),
    Column("retry_key", String(64), unique=True),
    Column("request_digest", String(64)),
    Column("created_at", Float, nullable=False),
    # `parent` and `lineage` are no foreign keys, since a version outlives the graphs that it came from.
    Column("parent", String(32)),
    Column("lineage", String(32), index=True),
    Column("version", Integer, nullable=False, server_default="1"),
    Column("tenant", String(64), nullable=False, server_default="default"),
    Column("number", Integer, nullable=False, server_default="0"),
    Column("stored_bytes", BigInteger),
    Index("ix_graphs_tenant", "tenant", "number"),
    sqlite_autoincrement=True,
)

jobs = Table(
    "jobs",
    metadata,
    Column("seq", Integer, primary_key=True),
    Column("id", String(32), nullable=False, unique=True),
    Column("graph", ForeignKey("graphs.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("kind", String(16), nullable=False),
    Column("params", JSON, nullable=False),
    Column("status", String(16), nullable=False),
    Column("attempt", Integer, nullable=False, default=0),
    Column("lost_attempts", Integer, nullable=False, default=0),
    Column("worker", Text),
    Column("beats", Integer, nullable=False, default=0),
    Column("progress", JSON),
    Column("timings", JSON, nullable=False, default={}),
    Column("summary", JSON),
    Column("tables", JSON, nullable=False, default=[]),
    Column("error", Text),
    Column("error_code", String(32)),
    Column("created_by", Text),
    Column("retry_key", String(64), unique=True),
    Column("request_digest", String(64)),
    Column("created_at", Float, nullable=False),
    Column("started_at", Float),
    Column("ended_at", Float),
    Column("alias", String(64)),
    Column("memory", BigInteger, nullable=False, server_default="0"),  # the bytes that a worker must have for it
    Column("tenant", String(64), nullable=False, server_default="default"),
    Column("number", Integer, nullable=False, server_default="0"),
    Column("stored_bytes", BigInteger),
    Index("ix_jobs_tenant", "tenant", "number"),
    Index("ix_jobs_status", "status", "kind"),
    sqlite_autoincrement=True,
)

aliases = Table(
    "aliases",
    metadata,
    Column("tenant", String(64), primary_key=True),
    Column("name", String(64), primary_key=True),
    Column("job", ForeignKey("jobs.id"), nullable=False, index=True),
    Column("updated_at", Float, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("memory", BigInteger, nullable=False),
    Column("seen_at", Float, nullable=False),
)

pairing = Table("pairing", metadata, Column("id", String(32), primary_key=True))  # one row; see `pairing.py`

# Only a service with an object store uses these three. See `changes.py` and `prefetches.py`.
announcements = Table("announcements", metadata, Column("made", BigInteger, nullable=False))  # one row

api_processes = Table(
    "api_processes", metadata, Column("name", Text, primary_key=True), Column("seen_at", Float, nullable=False)
)

prefetches = Table(
    "prefetches",
    metadata,
    Column("process", ForeignKey("api_processes.name", ondelete="CASCADE"), primary_key=True),
    Column("job", ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
    Column("error", Text),
)
