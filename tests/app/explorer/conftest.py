import pytest
from playwright.sync_api import expect

from tests.support.explorer import Explorer

expect.set_options(timeout=120_000)  # a job's kernels may have to be compiled


@pytest.fixture
def explorer(api, page, tmp_path):
    """The page of the module's service, not yet opened. It fails the test if it breaks its security policy."""
    breaches = []
    page.on("console", lambda message: "Content Security Policy" in message.text and breaches.append(message.text))
    page.set_default_timeout(120_000)
    yield Explorer(page, api, tmp_path)
    assert breaches == []
