"""The options of the `motifs` job."""

from honestone.motifs.summary import MaxSampledDegree
from honestone.options import Options


class MotifsOptions(Options):
    max_sampled_degree: MaxSampledDegree = None
