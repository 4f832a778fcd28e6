"""Makes each kind of report, and opens it in headless Chromium at desktop and phone width.

    /usr/bin/python3 .ci/check_pages.py FOLDER

The pages and their screenshots stay in FOLDER.
"""

import csv
import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

ZONAL = Path(__file__).resolve().parent.parent / "zonal"
NAMES = ["<script>alert(1)</script>", "=1+1", 'a "quoted" & name', "</svg><img src=x>"]
CLASSES = ["<b>low</b>", "=MEDIUM+HUGE"]
WIDTHS = {"desktop": 1200, "phone": 360}
LARGEST_PAGE = 2_000_000
CUT_LABELS = """[...document.querySelectorAll('svg text')]
    .filter(text => text.getBoundingClientRect().left < text.ownerSVGElement.getBoundingClientRect().left - 0.5)
    .map(text => text.textContent)"""


def zonal(*arguments) -> None:
    subprocess.run([ZONAL, *map(str, arguments), "--quiet"], check=True, stdout=subprocess.DEVNULL)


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
    if value("document.querySelectorAll('script, img, b, i').length"):
        yield "a name became markup"
    yield from (f"it does not show {text}" for text in texts if text not in value("document.body.textContent"))
    if value("document.documentElement.scrollWidth") > WIDTHS[device]:
        yield "it is wider than the screen"
    yield from (f"the label {text} is cut off" for text in value(CUT_LABELS))
    if page.stat().st_size > LARGEST_PAGE:
        yield f"it has {page.stat().st_size} bytes"
    resize(value("document.documentElement.scrollHeight"))
    driver.save_screenshot(str(page.with_suffix(f".{device}.png")))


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
    if found:
        raise SystemExit("\n".join(found))
    print(*(f"{page.name}: {page.stat().st_size} bytes, no fault" for page in pages), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
