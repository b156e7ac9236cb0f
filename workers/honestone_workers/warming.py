"""Run the kernels on tiny inputs, which loads them from numba's cache or compiles them into it."""

from honestone.embedding import embed
from honestone.graphstone.options import GraphstoneOptions
from honestone.hone.options import HoneOptions, RoleOptions
from honestone.kernels.hashing import digest_rows
from honestone.links.serving import Predictor
from honestone.links.train import predict_links
from honestone.motifs.census import count_orbits
from honestone.motifs.report import motif_tables
from honestone.readers.load import load_pairs
from honestone.stitching.options import StitchOptions
from honestone.stitching.serving import Stitched
from honestone.stitching.stitch import stitch
from honestone_app.demo import demo_edges, demo_log


def warm_up() -> None:
    """The common kernels, which every forked job then has at hand. Nothing here may start OpenMP's threads."""
    graph = load_pairs(demo_edges()).graph
    digest_rows(embed(graph, RoleOptions()).vectors)
    embed(graph, HoneOptions(variant="L", motifs=("edge", "clique"), steps=1, diffusion=True))
    motif_tables(graph, count_orbits(graph))


def compile_all() -> None:
    warm_up()
    graph, log = load_pairs(demo_edges()).graph, demo_log().graph
    embed(graph, GraphstoneOptions(training_steps=1))
    Predictor(graph, predict_links(graph, RoleOptions())).suggest(0, 1)
    Stitched(log, stitch(log, StitchOptions(), HoneOptions())).visitor(0)
