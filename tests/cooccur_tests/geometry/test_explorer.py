import json
import re
import shutil
import sys

import numpy as np
import pytest

import cooccur

pytest.importorskip("plotly")

WORDS = ["</script><b>bold</b>", "&amp; $x$ %{y} 茶"]
SIGNATURES = [(300, 900, 800), (3, 4, 3), (40, 5000, 60), (12, 90, 7000), (2, 300, 200), (25, 70, 90)]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    playwright = pytest.importorskip("playwright.sync_api")
    programs = map(shutil.which, ["chromium", "chromium-browser", "google-chrome", "chrome"])
    if not (program := next(filter(None, programs), None)):
        pytest.skip("needs a browser: put chromium on PATH")
    f, f1, f2 = zip(*SIGNATURES, strict=True)
    pairs = {
        "l1": [WORDS[0], *"abcde"],
        "l2": [WORDS[1], *"vwxyz"],
        "f": f,
        "f1": f1,
        "f2": f2,
        "N": [10**5] * 6,
    }
    path = tmp_path_factory.mktemp("explorer") / "pairs.html"
    cooccur.explore(pairs, path, ["frequency", "MI"], title="<i>mine</i>")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=["--enable-unsafe-swiftshader"])
        page = browser.new_page(offline=True, viewport={"width": 1000, "height": 620})
        page.set_default_timeout(120_000)
        errors, requests = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        page.wait_for_selector("body[data-ready]")
        page.set_default_timeout(30_000)
        yield page
        browser.close()
    assert errors == [] and requests == [path.as_uri()]


def trace(page, plot, **fields):
    traces = page.evaluate(f"{plot}.data")
    return next(found for found in traces if fields.items() <= found.items())


def test_pointing_at_a_pair_shows_its_words_as_text(page):
    page.locator("#size").fill("0")
    dot = page.locator("#plane .trace").nth(1).locator(".point").bounding_box()
    page.mouse.move(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)
    assert page.locator("#plane .hovertext").text_content() == " ".join(WORDS)
    assert page.text_content("#pair").startswith(" ".join(WORDS) + ": f = 300; f1 = 900; f2 = 800")
    assert page.text_content("h1") == "<i>mine</i>"


def test_turning_switching_and_moving_the_threshold(page):
    eye = "space._fullLayout.scene._scene.getCamera().eye"
    start = page.evaluate(eye)
    turned = f"Math.hypot({eye}.x - {start['x']}, {eye}.y - {start['y']}) > 0.1"
    for _ in range(5):  # a drag that starts right after a redrawing can be lost
        page.mouse.move(250, 300)
        page.mouse.down()
        page.mouse.move(330, 310, steps=3)
        page.wait_for_timeout(300)
        page.mouse.up()
        if page.evaluate(turned):
            break
    assert page.evaluate(turned)

    page.locator("#size").fill("2")
    assert trace(page, "space", name="accepted")["customdata"] == [0, 2, 5]
    heights = np.array(trace(page, "space", type="surface")["z"], dtype=float)
    assert 10 ** heights[np.isfinite(heights)] == pytest.approx(25, rel=1e-5)

    page.select_option("#first", label="MI")
    assert trace(page, "space", name="accepted")["customdata"] == [0, 1, 5]
    surface = trace(page, "space", type="surface")
    ratios = np.array(surface["z"], dtype=float) - np.add.outer(surface["y"], surface["x"])
    assert 10 ** ratios[np.isfinite(ratios)] == pytest.approx(300 / (900 * 800), rel=1e-4)
    assert page.evaluate(turned)

    page.select_option("#second", label="frequency")
    assert trace(page, "plane", name="only frequency")["customdata"] == [2]


def test_a_large_table_is_sampled_but_keeps_its_best_pairs(run, tmp_path, pairs):
    path = tmp_path / "page.html"
    assert (
        run("cooccur", "explore", "oliver-twist", "--min-f", 8, "-m", "G2", "--points", 100, "-o", path).code
        == 0
    )
    content = json.loads(re.search(r'type="application/json">(.*?)</script>', path.read_text("utf-8"))[1])
    best = {" ".join(pair) for pair in cooccur.n_best(pairs, "G2", 25).select("l1", "l2").frame.rows()}
    assert content["total"] == len(pairs) and len(set(content["words"])) == 100
    assert best <= set(content["words"])


def test_without_plotly_the_message_names_the_extra(monkeypatch, tmp_path, pairs):
    monkeypatch.setitem(sys.modules, "plotly.offline", None)
    with pytest.raises(cooccur.InputError, match=r"lnre\[explore\]"):
        cooccur.explore(pairs, tmp_path / "page.html")
