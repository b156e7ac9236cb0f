"""Structural node embeddings: arrays in, arrays out.

Only the names in `__all__` are public. The modules below may change between releases.
"""

__all__ = ["__version__"]
__version__ = "0.1.0"
