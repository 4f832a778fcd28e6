"""Makes each kind of report, and opens it in headless Chromium at desktop and phone width. It also fills in the panel of
some, and compares what that shows with 'zonal predict'.

    /usr/bin/python3 .ci/check_pages.py FOLDER

The pages and their screenshots stay in FOLDER.
"""

import csv
import json
import math
import os
import random
import shutil
import subprocess
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import made_up
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

ZONAL = os.environ.get("ZONAL", Path(__file__).resolve().parent.parent / "zonal")
NAMES = ["<script>alert(1)</script>", "=1+1", 'a "quoted" & name', "</svg><img src=x>"]
CLASSES = ["<b>low</b>", "=MEDIUM+HUGE"]
WIDTHS = {"desktop": 1200, "phone": 360}
LARGEST_PAGE = 2_000_000
CUT_LABELS = """[...document.querySelectorAll('svg text')]
    .filter(text => text.getBoundingClientRect().left < text.ownerSVGElement.getBoundingClientRect().left - 0.5)
    .map(text => text.textContent)"""
FILL_PANEL = """
    for (const label of document.querySelectorAll('.panel label')) {
        const [control, cell] = [label.querySelector('input, select'), arguments[0][label.querySelector('.name').textContent]];
        if (control.options) {
            const known = [...control.options].findIndex(option => option.textContent === cell);
            control.selectedIndex = known >= 0 ? known : control.options.length - (cell === null ? 1 : 2);
        } else {
            control.value = cell ?? '';
        }
        control.dispatchEvent(new Event('input', {bubbles: true}));
    }
    const answer = document.querySelector('.panel output');
    return [JSON.parse(answer.dataset.result), answer.firstChild.textContent]"""


def zonal(*arguments) -> str:
    command = [ZONAL, *map(str, arguments), "--quiet"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def make_pages(folder: Path) -> dict[Path, tuple[int, list[str]]]:
    """Returns each page, with the fewest charts and the text that it must show."""
    draw = random.Random(1)
    with open(folder / "names.csv", "w", newline="") as file:
        rows = [[draw.gauss(0, 1) for _ in NAMES] for _ in range(400)]
        csv.writer(file).writerows([[*NAMES, "<i>y</i>"], *([*x, CLASSES[x[0] > x[1] ** 2 - 1]] for x in rows)])
    zonal("fit", folder / "names.csv", "--report", folder / "names.html")
    zonal("demo", "--report", folder / "demo.html")
    zonal("plan", "--link", "sign-pattern:k=4", "--dim", 64, "--report", folder / "plan.html")
    zonal("fit", "--link", "relu", "--dim", 10, "--samples", 1_000_000, "--report", folder / "million.html")
    grid = {"title": NAMES[0], "links": "phase-retrieval", "estimators": ["save", "phd"], "dims": [8, 16], "seeds": 5}
    (folder / "sweep.json").write_text(json.dumps(grid))
    zonal("sweep", folder / "sweep.json", "--out", folder)
    return {
        folder / "names.html": (5, [*NAMES, *CLASSES, "<i>y</i>"]),
        folder / "demo.html": (5, ["Found 1 direction"]),
        folder / "plan.html": (2, ["zonal fit FILE"]),
        folder / "million.html": (4, ["1000000 rows"]),
        folder / "report.html": (4, [NAMES[0]]),
    }


def browser() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    quiet = ["gpu", "quic", "background-networking", "component-update", "sync", "dev-shm-usage"]
    for flag in ["--headless", "--no-first-run", *(f"--disable-{part}" for part in quiet)]:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(options=options, service=Service(shutil.which("chromedriver")))


def faults(driver, page: Path, charts: int, texts: list[str], device: str):
    def resize(height):
        metrics = {"width": WIDTHS[device], "height": height, "deviceScaleFactor": 1, "mobile": False}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def value(expression):
        return driver.execute_script(f"return {expression}")

    resize(800)
    driver.get_log("performance")
    driver.get(page.as_uri())
    yield from (f"console: {entry['message']}" for entry in driver.get_log("browser"))
    events = (json.loads(entry["message"])["message"] for entry in driver.get_log("performance"))
    urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
    if [url for url in urls if not url.startswith("data:")] != [page.as_uri()]:
        yield f"it requested {urls}"
    if value("[...document.querySelectorAll('svg')].filter(svg => svg.clientHeight > 50).length") < charts:
        yield "charts are missing"
    if value("document.querySelectorAll('body script, img, b, i').length"):
        yield "a name became markup"
    yield from (f"it does not show {text}" for text in texts if text not in value("document.body.textContent"))
    if value("document.documentElement.scrollWidth") > WIDTHS[device]:
        yield "it is wider than the screen"
    yield from (f"the label {text} is cut off" for text in value(CUT_LABELS))
    if page.stat().st_size > LARGEST_PAGE:
        yield f"it has {page.stat().st_size} bytes"
    resize(value("document.documentElement.scrollHeight"))
    driver.save_screenshot(str(page.with_suffix(f".{device}.png")))


def panel_faults(driver, folder: Path, kind: str, *flags: str) -> Iterator[str]:
    draw = random.Random(2)
    fitted, new, model, page = (folder / f"{kind}{end}" for end in (".csv", "-new.csv", ".json", ".html"))
    rows = made_up.awkward(draw, 40, kind, reach=2)
    made_up.write(fitted, made_up.awkward(draw, 1500, kind))
    made_up.write(new, rows)
    zonal("fit", fitted, *flags, "--model", model, "--report", page)
    predicted = csv.DictReader(zonal("predict", model, new, "--explain", "--interval", 0.9).splitlines())
    driver.get(page.as_uri())
    for row, wanted in zip(rows, predicted, strict=True):
        cells = {name: cell.isoformat() if isinstance(cell, datetime) else cell for name, cell in row.items()}
        found, headline = driver.execute_script(FILL_PANEL, cells)
        numbers = {"score": found["score"], "base": found["base"]} | {f"part({n})": part for n, part in found["parts"]}
        if "plausible" in wanted:
            numbers |= dict(zip([name for name in wanted if name.startswith("p(")], found["means"], strict=True))
            is_shown = headline.startswith(f"y = {wanted.pop('prediction').removeprefix(chr(39))} (")
            is_shown &= wanted.pop("plausible").removeprefix("'") == "|".join(found["range"])
        else:
            numbers |= dict(zip(["prediction", "lower", "upper"], [*found["means"], *found["range"]]))
            is_shown = math.isclose(float(headline.removeprefix("y = ")), float(wanted["prediction"]), rel_tol=1e-3)
        if not is_shown:
            yield f"{page.name}: the panel says {headline} for {row}"
        for name, cell in wanted.items():
            if not math.isclose(numbers.get(name, math.nan), float(cell), rel_tol=1e-6, abs_tol=1e-6):
                yield f"{page.name}: the panel has {numbers.get(name)} as {name}, and not {cell}, for {row}"
    yield from (f"{page.name}, console: {entry['message']}" for entry in driver.get_log("browser"))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pages = make_pages(folder)
    with browser() as driver:
        found = [
            f"{page.name}, {device}: {fault}"
            for page, expected in pages.items()
            for device in WIDTHS
            for fault in faults(driver, page, *expected, device)
        ]
        found += panel_faults(driver, folder, "rate", "--exposure", "years")
        found += panel_faults(driver, folder, "classes")
        found += panel_faults(driver, folder, "targets", "--target", "y", "--exclude", "=class")
    if found:
        raise SystemExit("\n".join(found))
    print(*(f"{page.name}: {page.stat().st_size} bytes, no fault" for page in pages), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
