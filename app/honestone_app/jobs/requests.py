"""What each kind of job may be asked. The options themselves are the library's."""

from typing import Annotated, Any, Literal, Union

from pydantic import BaseModel, Discriminator, Field, Tag, TypeAdapter

from honestone.hone.options import HoneOptions, RoleOptions
from honestone.options import Options

DEFAULT_KIND, DEFAULT_METHOD = "embed", "hone-role"


class OnGraph(BaseModel):
    graph: str = Field(description="The graph's id.")


class EmbedRole(RoleOptions, OnGraph):
    kind: Literal["embed"] = "embed"


class EmbedHone(HoneOptions, OnGraph):
    kind: Literal["embed"] = "embed"
    method: Literal["hone"]


class CountMotifs(Options, OnGraph):
    """Exact counts of the graphlets with two to four nodes."""

    kind: Literal["motifs"]


# Keyed by kind, and by method too where the kind has a choice of them.
REQUESTS: dict[str, type[OnGraph]] = {
    "embed hone-role": EmbedRole,
    "embed hone": EmbedHone,
    "motifs": CountMotifs,
}


def _key(request: Any) -> str | None:
    if not isinstance(request, dict):
        return None
    kind = str(request.get("kind", DEFAULT_KIND))
    return kind if kind in REQUESTS else f"{kind} {request.get('method', DEFAULT_METHOD)}"


_CHOICES = Discriminator(
    _key,
    custom_error_type="unknown_kind",
    custom_error_message=f"Send a JSON object whose `kind`, and `method`, are one of: {', '.join(REQUESTS)}",
)
JobRequest: Any = Annotated[Union[*(Annotated[model, Tag(key)] for key, model in REQUESTS.items())], _CHOICES]
parse_request = TypeAdapter(JobRequest).validate_python
