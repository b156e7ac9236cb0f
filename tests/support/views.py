"""The explorer's answers, as a reader finds them."""


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def names_in(ranked):
    return ranked.locator("ol .name")


def dots(page, picture, colour=None):
    return page.get_by_role("figure", name=picture, exact=True).locator(
        f"circle[fill='{colour}']" if colour else "circle"
    )


def figures_of(page, method):
    """A row of the table of measures."""
    return page.locator(".quality tr", has=page.get_by_role("rowheader", name=method)).locator(".score")


def find(page, text):
    search = region(page, "Node").get_by_role("combobox", name="Find a")
    search.fill(text)
    search.press("Enter")


def assert_fits_a_phone(page):
    """Nothing is wider than the screen, and no number is broken across lines."""
    wide = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 740})
    page.locator(".answers .waiting").first.wait_for(state="detached")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(BROKEN_NUMBERS) == []
    page.set_viewport_size(wide)


BROKEN_NUMBERS = r"""() => {
  const texts = document.createTreeWalker(document.querySelector(".answers"), NodeFilter.SHOW_TEXT);
  const range = new Range(), broken = [];
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.closest("pre, svg")) continue;
    for (const found of texts.currentNode.data.matchAll(/(?<!\S)\d[\d,.]*%?/g)) {
      range.setStart(texts.currentNode, found.index);
      range.setEnd(texts.currentNode, found.index + found[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(found[0]);
    }
  }
  return broken;
}"""
