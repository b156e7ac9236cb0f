"""What the `roles` job reports."""

from pydantic import Field

from honestone.data.drift import ModelSummary
from honestone.data.summary import Summary, if_present
from honestone.embeddings.summary import SPACE
from honestone.motifs.summary import ESTIMATED, Estimated

MARKS = "The motifs that set the role apart, most striking first."
STABILITY = (
    "The share of its members that it has in common with its best match, when the fitted graph's nodes are resampled "
    "and clustered afresh. Under 0.6, its borders are arbitrary."
)


class Mark(Summary):
    motif: str
    median: float = Field(description="Among the role's members.")
    overall_median: float
    text: str


class LinksToRole(Summary):
    role: int
    edges: int
    share: float = Field(description="Of all the links that the members have.")


class RoleOutline(Summary):
    """What is reported of a role in any of the three groupings."""

    role: int
    size: int
    name: str
    description: str
    stability: float | None = if_present(STABILITY)
    size_change: int | None = if_present("Since the result that was applied as `model`.")


class RoleSummary(RoleOutline):
    marks: list[Mark] = Field(description=MARKS)
    typical_nodes: list[str]
    links_to: list[LinksToRole] = Field(description="The roles of its members' neighbours, commonest first.")
    coarse_role: int | None = if_present("The one of `coarse_roles` that holds this role.")
    fine_roles: list[int] | None = if_present("Those of `fine_roles` that this role holds.")


class Move(Summary):
    from_role: int
    to_role: int
    nodes: int


class Changes(Summary):
    """Nodes are matched by their ids."""

    stayed: int = Field(description="The nodes of both graphs that kept their roles.")
    moved: int = Field(description="Those that did not. The table `moves` lists them.")
    new_nodes: int
    gone_nodes: int
    commonest_moves: list[Move]


class RolesSummary(ModelSummary):
    role_count: int
    misfits: int = Field(description="How many nodes fit no role well.")
    roles: list[RoleSummary]
    coarse_roles: list[RoleOutline] | None = if_present("Fewer roles, each made of whole `roles`.")
    fine_roles: list[RoleOutline] | None = if_present("More roles, each within one of `roles`.")
    changes: Changes | None = if_present("Since the result that was applied as `model`.")
    estimated: Estimated | None = if_present(ESTIMATED)
    space: str | None = if_present(SPACE)
