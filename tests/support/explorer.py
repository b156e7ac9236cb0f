"""The explorer page, as a user works it."""

from urllib.parse import parse_qsl, urlencode, urlsplit


class Explorer:
    def __init__(self, page, api):
        self.page, self.api = page, api

    def open(self, **place):
        """Go to a place such as `graph=..., job=..., node=...`, and return Playwright's page."""
        self.page.goto(f"{self.api.address}/explorer/next.html#{urlencode(place)}")
        return self.page

    @property
    def place(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).fragment))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
