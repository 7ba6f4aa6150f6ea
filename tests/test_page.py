"""The stepper and the picture, in real Chromium."""

import html
import itertools
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parent.parent
STONEHOP = ROOT / "target" / "debug" / "stonehop"
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
MAX = 2**63 - 1
FROG_YES = [0, 1, 3, 4, 5, 6, 8, 9, 13]
FROG_NO = [0, 1, 2, 3, 4, 8, 9, 11]
RIVERS = {
    "frog-1": [0],
    "frog-9-yes": FROG_YES,
    "frog-9-no": [0, 1, 2, 3, 4, 6, 7, 12, 14],
    "frog-40-yes": [i * (i + 1) // 2 for i in range(40)],
    "frog-40-no": [*range(39), 400],
    "frog-2000-yes": [i * (i + 1) // 2 for i in range(2000)],
    "frog-2000-no": [*range(1999), 20000],
    "frog-lowest": [-MAX - 1, -MAX, -MAX + 2, 0, MAX],
    "frog-highest": [MAX - 13 + stone for stone in FROG_YES],
    "jump-1": [0],
    "jump-9-yes": [2, 3, 1, 1, 2, 0, 3, 0, 1],
    "jump-9-no": [2, 4, 3, 1, 1, 0, 3, 2, 1],
    "jump-40-yes": [1] * 40,
    "jump-40-no": [*range(38, -1, -1), 0],
    "jump-2000-yes": [MAX] * 2000,
    "jump-2000-no": [2] * 1500 + [1, 0] + [3] * 498,
}


def explain(puzzle, river, *args):
    command = [STONEHOP, "explain", puzzle, "--max-steps", "20000", *args]
    text = json.dumps(river)
    return subprocess.run(command, input=text, encoding="utf-8", capture_output=True, check=True)


@pytest.fixture(scope="module")
def browser():
    names = ["chromium", "chromium-browser", "google-chrome"]
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser):
    """A tab that fails the test on any console message, error, or request but for a file opened."""
    page = browser.new_page(offline=True, reduced_motion="reduce")
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda it: it.is_navigation_request() or complaints.append(it.url))
    yield page
    page.close()
    assert complaints == []


@pytest.fixture
def show(page, tmp_path):
    def show(puzzle, river, *args, name="river.html"):
        explain(puzzle, river, "-o", tmp_path / name, *args)
        page.goto((tmp_path / name).as_uri())

    return show


def frog_is_on(page):
    """The stone that the frog is drawn over."""
    return page.evaluate("""() => {
        const frog = document.querySelector("#frog").getBoundingClientRect();
        const x = (frog.left + frog.right) / 2;
        return [...document.querySelectorAll("[data-stone]")].find((stone) => {
            const box = stone.getBoundingClientRect();
            return box.left < x && x < box.right;
        }).dataset.stone;
    }""")


def lit_line(page):
    return page.locator("#code [aria-current]").inner_text().strip()


def watched(page):
    return page.locator("#watch [aria-current] td").all_inner_texts()


def test_buttons_step_both_ways(page, show):
    show("jump", [2, 3, 1, 1, 4])
    assert (frog_is_on(page), lit_line(page)) == ("0", "farthest = 0")
    page.get_by_label("Step forward").click()
    assert watched(page)[:4] == ["1", "0", "2", "2"]
    page.get_by_label("Step forward").click()
    assert watched(page)[:4] == ["2", "1", "3", "4"]
    assert (frog_is_on(page), lit_line(page)) == (
        "1",
        "farthest = max(farthest, i + nums[i])",
    )
    page.get_by_label("To the end").click()
    assert (frog_is_on(page), lit_line(page)) == ("4", "return True")
    page.get_by_label("Step back").click()
    expect(page.locator("#counter")).to_have_text("step 2 of 2")
    page.get_by_label("To the start").click()
    expect(page.locator("tbody tr")).to_have_count(1)


def test_keys_replay_the_trace_that_the_command_prints(page, show):
    show("frog", FROG_NO)
    for step in json.loads(explain("frog", FROG_NO, "--json").stdout)["steps"]:
        page.keyboard.press("ArrowRight")
        expected = [
            step["step"],
            step["stone"],
            step["last_jump"],
            step.get("jump", ""),
        ]
        assert watched(page)[:4] == [str(cell) for cell in expected]
        move = {"stone": step.get("jump"), None: -step["last_jump"]}.get(step.get("landing"), 0)
        assert frog_is_on(page) == str(step["stone"] + move)
        if step.get("landing") == "known":
            assert lit_line(page) == "if (at, k) in memo:"
            expect(page.locator("#memory [aria-current]")).to_have_text("4: {1, 2}")
    page.keyboard.press("End")
    expect(page.locator("#caption")).to_contain_text("No: the frog gets as far as stone 4.")
    expect(page.locator("#stones .unreachable")).to_have_count(3)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#counter")).to_have_text("start")


def test_a_step_looks_the_same_however_it_is_reached(page, show):
    show("frog", FROG_YES)
    looks = []
    for route in (["12"], ["26", "12"], ["11", "13", "12"]):
        for position in route:
            page.get_by_label("Step", exact=True).fill(position)
        looks.append(page.locator("main").inner_html())
    assert looks[0] == looks[1] == looks[2]
    page.keyboard.press("ArrowRight")
    expect(page.locator("#counter")).to_have_text("step 13 of 25")


def test_space_plays_and_pauses(page, show):
    page.clock.install(time=0)
    show("frog", FROG_YES)
    page.clock.pause_at(3600)
    page.get_by_label("Step forward").click()
    page.keyboard.press("Space")
    page.clock.run_for(2000)
    expect(page.locator("#counter")).to_have_text("step 4 of 25")
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    expect(page.locator("#counter")).to_have_text("step 4 of 25")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(30000)
    expect(page.locator("#counter")).to_have_text("end")
    expect(page.locator("#play")).to_have_text("Play")


def test_methods_switch_and_one_may_give_up(page, show):
    show("frog", RIVERS["frog-40-no"], "--method", "table")
    assert lit_line(page) == "jumps[first] = {0}"
    page.get_by_role("button", name="backtrack gave up").click()
    page.get_by_label("Step", exact=True).fill("501")
    expect(page.locator("#caption")).to_contain_text("leaves out 19,000 steps")
    page.keyboard.press("End")
    expect(page.locator("#caption")).to_contain_text("memo is a better method")
    page.keyboard.press("2")
    expect(page.locator("[aria-pressed=true]")).to_contain_text("memo")


def test_positions_keep_every_digit(page, show):
    show("frog", RIVERS["frog-highest"])
    page.keyboard.press("End")
    assert frog_is_on(page) == str(MAX)


@pytest.mark.parametrize("name", RIVERS)
def test_a_phone_shows_the_frog_and_the_current_row(page, show, name):
    page.set_viewport_size({"width": 320, "height": 640})
    show(name[:4], RIVERS[name])
    for method, key in itertools.product("123", ["ArrowRight", "End", "ArrowLeft"]):
        page.keyboard.press(method)
        page.keyboard.press(key)
        assert page.evaluate("""() => {
            const box = (selector) => document.querySelector(selector).getBoundingClientRect();
            const [frog, row, watch] = ["#frog", "#watch [aria-current]", "#watch"].map(box);
            return document.documentElement.scrollWidth <= innerWidth
                && 0 < frog.left && frog.right < innerWidth
                && watch.top < row.top && row.bottom <= watch.bottom + 1;
        }"""), (method, key)


@pytest.mark.parametrize("name", RIVERS)
def test_no_text_in_a_picture_overlaps_or_is_cut_off(page, show, name):
    show(name[:4], RIVERS[name], "--title", "WM " * 60, name="river.svg")
    picture, *texts = page.locator("svg, text").evaluate_all("""(all) => all.map((it) =>
        ({ ...it.getBoundingClientRect().toJSON(), text: it.textContent }))""")
    assert len(texts) > 3
    for text in texts:
        assert picture["left"] < text["left"] and text["right"] < picture["right"], text
        assert picture["top"] < text["top"] and text["bottom"] < picture["bottom"], text
    for a, b in itertools.combinations(texts, 2):
        sides = [("left", "right"), ("top", "bottom")]
        assert any(a[far] <= b[near] or b[far] <= a[near] for near, far in sides), (
            a,
            b,
        )


def test_a_title_stays_text(page, show):
    title = "</title></script><b>bold</b> & \"so\" 'on'"
    show("frog", FROG_YES, "--title", title)
    assert page.title() == page.locator("h1").inner_text() == title
    expect(page.locator("b")).to_have_count(0)


def test_steppers_in_one_notebook_keep_to_themselves(page, tmp_path):
    explain("frog", FROG_YES, "-o", tmp_path / "river.html")
    template = ROOT / "crates" / "stonehop-draw" / "templates" / "inline.html"
    source = html.escape((tmp_path / "river.html").read_text(encoding="utf-8"))
    page.set_content(template.read_text(encoding="utf-8").replace("{{ page }}", source) * 2)
    first, second = (page.frame_locator(f"iframe >> nth={n}") for n in range(2))
    first.get_by_label("Step forward").click()
    page.keyboard.press("ArrowRight")
    expect(first.locator("#counter")).to_have_text("step 2 of 25")
    expect(second.locator("#counter")).to_have_text("start")


def test_the_readme_picture_is_what_its_command_makes(tmp_path):
    explain("frog", FROG_YES, "-o", tmp_path / "river.svg")
    made, kept = tmp_path / "river.svg", ROOT / "docs" / "river.svg"
    assert made.read_text(encoding="utf-8") == kept.read_text(encoding="utf-8")
