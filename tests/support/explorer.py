"""The explorer page, as a user works it."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect


class Explorer:
    def __init__(self, page, api, folder):
        self.page, self.api, self.folder = page, api, folder

    def open(self, **place):
        """Go to a place such as `graph=..., job=..., node=...`, and return Playwright's page."""
        self.page.goto(f"{self.api.address}/#{urlencode(place)}")
        return self.page

    @property
    def place(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).fragment))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).click()

    def drop(self, files, on=".brand"):
        """Drag files, given as names with their contents, from the desktop onto an element."""
        for name, content in files.items():
            (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        box = self.page.locator(on).bounding_box()
        data = {"items": [], "files": [str(self.folder / name) for name in files], "dragOperationsMask": 1}
        browser = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            browser.send("Input.dispatchDragEvent", {"type": step, "x": box["x"] + 9, "y": box["y"] + 9, "data": data})

    def save(self, button="Add the graph"):
        """Send the upload form, and return the graph that the page goes on to show."""
        self.press(button)
        expect(self.page.locator("header.graph")).to_be_visible()
        return self.api.get(f"/graphs/{self.place['graph']}")

    def finished_run(self, other_than=None):
        """The chosen run, once the page says that it has succeeded."""
        self.page.wait_for_url(lambda url: "job=job_" in url and f"job={other_than}" not in url)
        run = self.page.locator(f".runs a[aria-current=true][href*='{self.place['job']}']")
        expect(run).to_be_attached()
        expect(self.page.locator(".run [role=status]")).to_have_text("It has succeeded.")
        return self.api.get(f"/jobs/{self.place['job']}")
