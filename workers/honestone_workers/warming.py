"""Run the kernels on tiny inputs, which loads them from numba's cache or compiles them into it."""

from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions
from honestone.embeddings.methods import embed
from honestone.kernels.hashing import digest_rows
from honestone.motifs.census import count_orbits
from honestone.motifs.report import motif_tables
from honestone.readers.load import load_pairs
from honestone.tasks.links.serving import Predictor
from honestone.tasks.links.train import predict_links
from honestone.tasks.stitching.options import StitchOptions
from honestone.tasks.stitching.serving import Stitched
from honestone.tasks.stitching.stitch import stitch
from honestone_app.demo import demo_edges, demo_log


def warm_up() -> None:
    """The common kernels, which every forked job then has at hand. Nothing here may start OpenMP's threads."""
    graph = load_pairs(demo_edges()).graph
    digest_rows(embed(graph, HoneRoleOptions()).vectors)
    embed(graph, HoneOptions(variant="L", motifs=("edge", "clique"), steps=1, diffusion=True))
    motif_tables(graph, count_orbits(graph))


def compile_all() -> None:
    warm_up()
    graph, log = load_pairs(demo_edges()).graph, demo_log().graph
    embed(graph, GraphstoneOptions(training_steps=1))
    Predictor(graph, predict_links(graph, HoneRoleOptions())).suggest(0, 1)
    Stitched(log, stitch(log, StitchOptions(), HoneOptions())).visitor(0)
