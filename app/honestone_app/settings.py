"""Everything an operator can set. Each is also `HONESTONE_<NAME>` in the environment."""

from pathlib import Path

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HONESTONE_", env_ignore_empty=True, frozen=True)

    data: Path = Field(Path("honestone-data"), description="The folder of graphs and results.")
    database_url: str | None = Field(None, description="The catalogue. By default, SQLite in the data folder.")
    redis_url: str | None = Field(None, description="If set, jobs go through RQ, and `serve` starts no worker.")
    lost_after_seconds: float = Field(20, gt=0, description="A job silent for this long is given to another worker.")

    max_neighbours: int = Field(1000, ge=1, description="The largest `k`.")
    max_batch: int = Field(10_000, ge=1, description="The most pairs or ids in one request.")
