import re
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
PHONE = {"viewport": {"width": 375, "height": 700}}


def pages(site):
    return sorted(
        path for name in ("book", "notebooks", "data") for path in site.glob(f"{name}/*.html")
    )


def test_every_link_and_anchor_leads_somewhere(site):
    soups = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in pages(site)}
    assert len(soups) > 15
    for path, soup in soups.items():
        for tag in soup.select("a[href], img[src]"):
            link = urlsplit(tag.get("href") or tag["src"])
            if not link.scheme:
                target = (path.parent / unquote(link.path)).resolve() if link.path else path
                assert target.exists(), f"{path.name}: {link.path}"
                if link.fragment and target in soups:
                    assert soups[target].find(id=link.fragment), f"{path.name}: {link.fragment}"
        if path.parent.name == "notebooks":
            assert soup.select(f'a.btn-download-source-button[href$="{path.stem}.ipynb"]')
            assert soup.select("article details pre") and not soup.select("article details[open]")


def test_every_page_fits_a_phone_and_renders_its_equations(visit, site):
    equations = 0
    for path in pages(site):
        page = visit(path.relative_to(site).as_posix(), **PHONE)
        count = page.locator(".math").count()
        expect(page.locator(".math mjx-container")).to_have_count(count, timeout=30_000)
        equations += count
        assert page.locator("mjx-merror").count() == 0, path.name
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path.name
        assert not re.search(r"```|\$\$|:\w+:`", page.inner_text("article")), path.name
        page.close()
    assert equations > 100


@pytest.mark.parametrize("via", ["file", "host"])
def test_search_finds_a_chapter(visit, via):
    page = visit("search.html?q=Viterbi", via)
    expect(page.locator("#search-results a", has_text="Tagging").first).to_be_visible(
        timeout=30_000
    )


def test_without_javascript_a_chapter_shows_its_figure(visit):
    page = visit("notebooks/07_what_gates_remember.html", java_script_enabled=False)
    expect(page.locator(".rnnbook-demo")).to_contain_text("On the website")
    expect(page.get_by_alt_text("Share of verbs flipped")).to_be_visible()


def test_the_menu_opens_on_a_phone(visit):
    page = visit("book/setup.html", **PHONE)
    page.locator(".bd-header-article .primary-toggle").click()
    link = page.get_by_role("dialog").get_by_role("link", name="1. A character model")
    expect(link).to_be_in_viewport()
    link.click()
    expect(page.locator("article h1")).to_contain_text("Alice")
