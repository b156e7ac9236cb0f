"""The embedding methods by name. Imports nothing heavy."""

from typing import Literal, TypeAlias

from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions

Method: TypeAlias = Literal["hone-role", "hone", "graphstone"]
MethodOptions: TypeAlias = HoneRoleOptions | HoneOptions | GraphstoneOptions

METHODS: dict[Method, type[MethodOptions]] = {
    "hone-role": HoneRoleOptions,
    "hone": HoneOptions,
    "graphstone": GraphstoneOptions,
}
