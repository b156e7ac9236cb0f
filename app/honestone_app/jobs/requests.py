"""What each kind of job may be asked. The options themselves are the library's."""

from typing import Annotated, Any, Literal, Union

from pydantic import BaseModel, Discriminator, Field, GetJsonSchemaHandler, Tag, TypeAdapter

from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions
from honestone.options import Options
from honestone.tasks.classify.options import ClassifyOptions
from honestone.tasks.protocol import ProtocolOption
from honestone.tasks.roles.options import RolesOptions
from honestone.tasks.stitching.options import StitchOptions
from honestone_app.text import ClassName, NodeId

DEFAULT_KIND, DEFAULT_METHOD = "embed", "hone-role"


class OnGraph(BaseModel):
    graph: str = Field(description="The graph's id.")


class Applying(OnGraph):
    model: str | None = Field(None, description="An earlier job of this kind, to apply in place of fitting anew.")


class OnEmbedding(Applying):
    embedding: str | None = Field(None, description="An embed job on this graph. By default, a new `hone-role` one.")


class EmbedRole(HoneRoleOptions, Applying):
    kind: Literal["embed"] = "embed"


class EmbedHone(HoneOptions, Applying):
    kind: Literal["embed"] = "embed"
    method: Literal["hone"]


class EmbedGraphstone(GraphstoneOptions, Applying):
    kind: Literal["embed"] = "embed"
    method: Literal["graphstone"]


class CountMotifs(Options, OnGraph):
    """Exact counts of the graphlets with two to four nodes."""

    kind: Literal["motifs"]


class FindRoles(RolesOptions, OnEmbedding):
    """Cluster an embedding into roles, and describe each one by its motifs."""

    kind: Literal["roles"]


class PredictLinks(ProtocolOption, OnGraph):
    kind: Literal["links"]


class LinksByRole(HoneRoleOptions, PredictLinks):
    """Train a model of missing links, with `hone-role` vectors among its features."""


class LinksByHone(HoneOptions, PredictLinks):
    """The same with `hone`, which is the default method of the paper's protocol."""


class LinksByGraphstone(GraphstoneOptions, PredictLinks):
    """The same with GraphSTONE, which is trained five times over."""

    method: Literal["graphstone"]


class Classify(ClassifyOptions, OnEmbedding):
    """Fit a classifier on the labelled nodes' vectors, and predict the other nodes."""

    kind: Literal["classify"]
    labels: dict[NodeId, ClassName | list[ClassName]] | None = Field(
        None, description="Each labelled node's class, or list of classes. By default, the graph's `labels`."
    )


class Stitch(StitchOptions, Applying):
    kind: Literal["stitch"]
    previous: str | None = Field(None, description="The stitch job of the log before, whose visitors keep their ids.")


class StitchByHone(HoneOptions, Stitch):
    """Join a web log's sessions into visitors, with `hone` vectors among the pair model's features."""


class StitchByRole(HoneRoleOptions, Stitch):
    """The same with `hone-role`."""

    method: Literal["hone-role"]


class StitchByGraphstone(GraphstoneOptions, Stitch):
    """The same with GraphSTONE."""

    method: Literal["graphstone"]


# Keyed by kind, and by method too where the kind has a choice of them.
REQUESTS: dict[str, type[OnGraph]] = {
    "embed hone-role": EmbedRole,
    "embed hone": EmbedHone,
    "embed graphstone": EmbedGraphstone,
    "motifs": CountMotifs,
    "roles": FindRoles,
    "links hone-role": LinksByRole,
    "links hone": LinksByHone,
    "links graphstone": LinksByGraphstone,
    "classify": Classify,
    "stitch hone": StitchByHone,
    "stitch hone-role": StitchByRole,
    "stitch graphstone": StitchByGraphstone,
}


def _key(request: Any) -> str | None:
    if not isinstance(request, dict):
        return None
    kind = str(request.get("kind", DEFAULT_KIND))
    method = request.get("method", "hone" if kind == "stitch" or request.get("protocol") == "paper" else DEFAULT_METHOD)
    return kind if kind in REQUESTS else f"{kind} {method}"


_CHOICES = Discriminator(
    _key,
    custom_error_type="unknown_kind",
    custom_error_message=f"Send a JSON object whose `kind`, and `method`, are one of: {', '.join(REQUESTS)}",
)


class _AnyOf:
    """A request that leaves out `method` fits several models' schemas, so they cannot be `oneOf`."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": handler(schema)["oneOf"]}


JobRequest: Any = Annotated[Union[*(Annotated[model, Tag(key)] for key, model in REQUESTS.items())], _CHOICES, _AnyOf()]
parse_request = TypeAdapter(JobRequest).validate_python
