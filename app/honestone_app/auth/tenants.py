"""Tenants in the settings: which keys each has, and limits that may differ between them."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Generic, TypeVar

from pydantic import BaseModel, ByteSize, Field, model_validator

from honestone.errors import OptionError
from honestone_app.auth.keys import ApiKey

DEFAULT_TENANT = "default"
TENANT_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,63}")  # no capitals, so that `North` cannot become a second `north`

Limit = TypeVar("Limit")


class PerTenant(BaseModel, Generic[Limit], frozen=True):
    """A limit that is written as `10GB,north:50GB`: one value for every tenant, and then the exceptions."""

    usual: Limit | None = None
    exceptions: dict[str, Limit] = {}

    @model_validator(mode="before")
    @classmethod
    def _parse(cls, setting: object) -> object:
        if not isinstance(setting, str | int):
            return setting
        entries = [entry.rpartition(":") for entry in _entries(str(setting))]
        values = {tenant.strip(): value.strip() for tenant, _, value in entries}
        if not values or len(values) < len(entries):
            raise ValueError("give VALUE, TENANT:VALUE or both, separated by commas, and each tenant once")
        return {"usual": values.pop("", None), "exceptions": values}

    def of(self, tenant: str) -> Limit | None:
        return self.exceptions.get(tenant, self.usual)


BytesPerTenant = PerTenant[ByteSize]
JobsPerTenant = PerTenant[Annotated[int, Field(ge=1)]]


def parse_tenants(setting: object) -> object:
    """The tenant of each key's name in `HONESTONE_TENANTS`. Anything but text is left for pydantic to validate.

    No message here or below quotes an entry, which may hold a key that was written in place of its name.
    """
    if not isinstance(setting, str):
        return setting
    tenants: dict[str, str] = {}
    for number, entry in enumerate(_entries(setting), start=1):
        key_name, _, tenant = (part.strip() for part in entry.partition(":"))
        if not (key_name and TENANT_NAME.fullmatch(tenant)):
            raise ValueError(
                f"entry {number} is not KEYNAME:TENANT, where TENANT is up to 64 lower-case letters, digits, "
                "dots, hyphens and underscores"
            )
        if key_name in tenants:
            raise ValueError(f"entry {number} names a key for the second time, and a key has one tenant")
        tenants[key_name] = tenant
    if not tenants:
        raise ValueError("give at least one KEYNAME:TENANT")
    return tenants


def check_key_names(tenants: Mapping[str, str], keys: Collection[ApiKey]) -> None:
    """A misspelt name would leave its key in the default tenant, with all of that tenant's data."""
    if tenants and not keys:
        raise OptionError("HONESTONE_TENANTS gives keys to tenants, and there are no keys. Set HONESTONE_API_KEYS.")
    names, watching = {key.name for key in keys}, {key.name for key in keys if key.access == "metrics"}
    for number, key_name in enumerate(tenants, start=1):
        if key_name not in names:
            raise OptionError(
                f"Entry {number} of HONESTONE_TENANTS does not begin with the name of a key. "
                f"HONESTONE_API_KEYS has these names: {', '.join(sorted(names))}."
            )
        if key_name in watching:
            raise OptionError(
                f"Entry {number} of HONESTONE_TENANTS names a `metrics` key, which sees every tenant's metrics. "
                "Remove the entry, or make it a `read` key."
            )


def check_tenant_names(variable: str, named: Collection[str], tenants: Collection[str]) -> None:
    if unknown := sorted(set(named) - set(tenants)):
        raise OptionError(
            f"{variable} has a limit for {unknown[0]!r}, which is no tenant. The tenants are: {', '.join(tenants)}."
        )


def _entries(setting: str) -> list[str]:
    return [entry for entry in setting.split(",") if entry.strip()]
