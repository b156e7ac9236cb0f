"""The options of link prediction. The embedding that it uses has options of its own."""

from honestone.options import Options
from honestone.tasks.protocol import ProtocolOption


class LinksOptions(Options, ProtocolOption):
    """Predict the links that a graph is missing, and report how well that works on held-out edges."""
