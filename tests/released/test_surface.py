"""Whatever a release offered is still there. Additions are free."""

from pathlib import Path

import pytest

from tests.released.surface import surface

LISTINGS = sorted(Path(__file__).parent.glob("*.txt"))


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda path: path.stem)
def test_nothing_that_was_released_has_gone(listing):
    gone = sorted(set(listing.read_text().splitlines()) - set(surface()))
    assert not gone, "\n".join([f"Gone since {listing.stem}:", *gone])
