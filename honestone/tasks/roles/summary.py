"""What the `roles` job reports."""

from pydantic import Field

from honestone.data.summary import Summary, if_present
from honestone.embeddings.summary import SPACE


class Mark(Summary):
    motif: str
    median: float = Field(description="Among the role's members.")
    overall_median: float
    text: str


class RoleDescription(Summary):
    name: str
    description: str
    marks: list[Mark] = Field(description="The motifs that set the role apart, most striking first.")


class LinksToRole(Summary):
    role: int
    edges: int
    share: float = Field(description="Of all the links that the members have.")


class RoleSize(Summary):
    role: int
    size: int


class RoleSummary(RoleDescription, RoleSize):
    typical_nodes: list[str]
    links_to: list[LinksToRole] = Field(description="The roles of its members' neighbours, commonest first.")


class RolesSummary(Summary):
    role_count: int
    misfits: int = Field(description="How many nodes fit no role well.")
    roles: list[RoleSummary]
    space: str | None = if_present(SPACE)
