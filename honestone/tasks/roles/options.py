"""The options of role discovery."""

from pydantic import Field

from honestone.options import Options


class RolesOptions(Options):
    roles: int | None = Field(None, ge=1, le=100, description="How many. By default, as many as are useful, up to 16.")
