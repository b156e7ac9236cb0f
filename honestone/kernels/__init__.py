"""All numba code. Each kernel has a slow, obvious twin in `tests/oracles.py`.

numba's cache does not see edits to a function in another file: after changing `intrinsics.py` or
`lanes.py`, delete this folder's `__pycache__`.
"""
