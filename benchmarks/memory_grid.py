"""The graphs and jobs on which `benchmarks.memory` holds estimates against peaks."""

from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Shape:
    """A generated graph. `edges` is one of `memory_graphs.EDGES`, or `log` for the web log of so many people.

    A log's `features` are further attributes.
    """

    edges: str
    nodes: int
    directed: bool = False
    weighted: bool = False
    sides: bool = False
    events: int = 0  # for each edge
    features: int = 0
    gaps: bool = False  # in the features
    classes: int = 0
    labelled: float = 0.2
    several: bool = False  # classes for a node

    def __str__(self) -> str:
        changed = {name: value for name, value in vars(self).items() if value != getattr(Shape, name, value)}
        notes = (name if value is True else f"{name} {value}" for name, value in changed.items())
        return ", ".join([f"{self.edges} {self.nodes:,}", *notes])


@dataclass(frozen=True)
class Case:
    kind: str
    shape: Shape
    params: dict[str, Any] = field(default_factory=dict)  # `like` is the number of examples
    earlier: "dict[str, Case]" = field(default_factory=dict)  # whose results are its `model`, `embedding` or `previous`
    memory: float = 20e9  # of the worker

    def __str__(self) -> str:
        params = (f"{name}={value}" for name, value in self.params.items())
        return " ".join([self.kind, *params, *(f"with {name}" for name in self.earlier), f"on {self.shape}"])


def case(kind: str, shape: Shape, memory: float = Case.memory, **params: Any) -> Case:
    earlier = {name: params.pop(name) for name in ("model", "embedding", "previous") if name in params}
    return Case(kind, shape, params, earlier, memory)


HONE, GRAPHSTONE = {"method": "hone"}, {"method": "graphstone", "training_steps": 3}  # steps cost time, and no memory
RICH = {"directed": True, "weighted": True, "events": 1}
TINY, SMALL, MEDIUM = (Shape("random", nodes) for nodes in (1000, 10_000, 200_000))
HUBS, DENSE, TREE, CLUBS = (
    Shape("hubs", 150_000),
    Shape("dense", 15_000),
    Shape("tree", 500_000),
    Shape("clubs", 50_000),
)
WIDE = Shape("random", 10_000, features=1500, gaps=True)
FORECAST = case("links", Shape("random", 3000, **RICH))
CLASSIFIER = case("classify", Shape("random", 3000, features=16, classes=2, **RICH))
STITCHER = case("stitch", Shape("log", 1500))

CASES = [
    case("motifs", TINY),
    case("motifs", MEDIUM),
    case("motifs", DENSE),
    case("motifs", TREE),
    case("motifs", HUBS),
    case("motifs", Shape("hubs", 50_000), max_sampled_degree=64),
    #
    case("embed", Shape("random", 1_000_000)),
    case("embed", HUBS),
    case("embed", DENSE),
    case("embed", TREE, dimensions=16),
    case("embed", SMALL, dimensions=8192),
    case("embed", Shape("random", 200_000, features=40, **RICH), use_features=True),
    case("embed", Shape("random", 20_000, directed=True, events=50)),
    case("embed", WIDE, use_features=True),
    case("embed", MEDIUM, model=case("embed", TINY)),
    #
    case("embed", MEDIUM, **HONE),
    case("embed", HUBS, **HONE),
    case("embed", Shape("dense", 6000), **HONE, steps=4, variant="L_norm"),
    case("embed", CLUBS, **HONE, diffusion=True, memory=500e6),
    case("embed", Shape("clubs", 30_000, features=40, directed=True), **HONE, diffusion=True, motif_degree="out"),
    case("embed", Shape("clubs", 30_000, features=40), **HONE, diffuse_into="Z", diffuse_by="L_norm"),
    case("embed", TINY, **HONE, steps=16, local_dimensions=39),
    case("embed", Shape("clubs", 8000), **HONE, steps=4, local_dimensions=48),
    case("embed", Shape("clubs", 1000), **HONE, local_dimensions=128, dimensions=8192),
    case("embed", Shape("clubs", 10_000), **HONE, nonnegative=True, diffusion=True),
    case("embed", Shape("hubs", 10_000), **HONE, loss="poisson", motifs=("edge", "triangle"), dimensions=16),
    case("embed", Shape("hubs", 50_000), **HONE, max_sampled_degree=64),
    #
    case("embed", TINY, **GRAPHSTONE),
    case("embed", Shape("random", 150_000), **GRAPHSTONE),
    case("embed", Shape("hubs", 40_000, features=64), **GRAPHSTONE),
    case("embed", Shape("random", 25_000), **GRAPHSTONE, walks=2000, walk_length=15),
    case("embed", Shape("random", 5000, features=16), **GRAPHSTONE, dimensions=2048, topics=12),
    case("embed", WIDE, **GRAPHSTONE),
    #
    case("roles", TINY),
    case("roles", Shape("random", 200_000, **RICH)),
    case("roles", HUBS),
    case("roles", Shape("tree", 30_000), roles=100),
    case("roles", SMALL, dimensions=2048),
    case("roles", Shape("clubs", 2000), **HONE, nonnegative=True, dimensions=32),
    case("roles", TREE, model=case("roles", TINY)),
    case("roles", MEDIUM, embedding=case("embed", MEDIUM, model=case("embed", TINY))),
    #
    case("links", TINY),
    case("links", SMALL),
    case("links", Shape("hubs", 4000, sides=True)),
    case("links", Shape("dense", 700)),
    case("links", Shape("random", 3000), dimensions=2048),
    case("links", Shape("random", 3000), **HONE, protocol="paper"),
    case("links", Shape("random", 120_000)),
    FORECAST,
    case("links", Shape("hubs", 5000, sides=True, events=1)),
    case("links", Shape("random", 1000, directed=True, events=40), repeats=True),
    case("links", Shape("hubs", 150_000, directed=True, events=1)),
    case("links", Shape("random", 50_000, **RICH), model=FORECAST),
    #
    CLASSIFIER,
    case("classify", Shape("hubs", 150_000, features=16, classes=2, labelled=0.05, **RICH)),
    case("classify", Shape("random", 10_000, classes=1000, labelled=0.5)),
    case("classify", Shape("random", 30_000, classes=40, labelled=0.1, several=True)),
    case("classify", Shape("random", 20_000, classes=5, labelled=0.9)),
    case("classify", replace(WIDE, classes=3, labelled=0.1)),
    case("classify", Shape("random", 4000, classes=3), dimensions=1024),
    case("classify", Shape("random", 200_000, features=16, classes=2, **RICH), model=CLASSIFIER),
    #
    case("anomalies", MEDIUM),
    case("anomalies", DENSE),
    case("anomalies", TREE),
    case("anomalies", Shape("hubs", 150_000, features=16, **RICH)),
    case("anomalies", Shape("hubs", 100_000, sides=True, events=1)),
    case("anomalies", Shape("random", 20_000, directed=True, events=50)),
    case("anomalies", WIDE),
    case("anomalies", Shape("hubs", 150_000, features=16, **RICH), like=500),
    #
    STITCHER,
    case("stitch", Shape("log", 30_000)),
    case("stitch", Shape("log", 2500), use_embedding=True, dimensions=512),
    case("stitch", Shape("log", 3000, features=12)),
    case("stitch", Shape("log", 3000), protocol="paper"),
    case("stitch", Shape("log", 30_000), model=STITCHER),
    case("stitch", Shape("log", 1500), model=STITCHER, previous=case("stitch", Shape("log", 30_000))),
]
