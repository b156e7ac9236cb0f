"""A graph's motif counts as tables. The counting itself is in `honestone.motifs`."""

from honestone.tasks.kind import Kind
from honestone.tasks.motifs.options import MotifsOptions
from honestone.tasks.motifs.summary import MotifsSummary

KIND = Kind(
    name="motifs",
    about="Count the graphlets with two to four nodes, at each node and edge.",
    task="honestone.tasks.motifs.task.MotifsTask",
    options=MotifsOptions,
    summaries=(MotifsSummary,),
    tables=("node_orbits", "edge_orbits"),
)
