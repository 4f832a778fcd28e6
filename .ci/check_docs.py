"""Checks the links and Java blocks of all pages. With --run, it also runs their shell and Python blocks.

    python3 .ci/check_docs.py [--run]

A Java block must be an excerpt of an example, which is compiled and run. A block that opens with "sh benchmark", "sh cluster" or
"sh check" is not run: it is a measurement, needs a cluster, or is one of the checks that this is part of.
"""

import re
import subprocess
import sys
import time
from pathlib import Path

PAGES = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def squeezed(code: str) -> str:
    return re.sub(r"\s", "", code)


def headings(page: Path) -> set[str]:
    """Returns their anchors, as GitHub spells them."""
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def check(page: Path, examples: str) -> None:
    for code in blocks(page, "java"):
        assert squeezed(code) in examples, f"{page}: no example holds\n{code}"
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), f"{page}: {name} does not exist"
        assert not anchor or anchor in headings(target), f"{page}: {target} has no heading {anchor}"


def run(page: Path) -> None:
    start = time.monotonic()
    scripts = [["bash", "-euo", "pipefail", "-c", block] for block in blocks(page, "sh")]
    if program := "".join(blocks(page, "python")):
        scripts.append([sys.executable, "-c", program])
    for script in scripts:
        subprocess.run(script, check=True, stdout=subprocess.DEVNULL)
    if scripts:
        print(f"{page}: ran in {time.monotonic() - start:.0f} s", flush=True)


def main() -> None:
    examples = squeezed("".join(path.read_text() for path in Path("examples").rglob("*.java")))
    for page in PAGES:
        check(page, examples)
    if "--run" in sys.argv:
        for page in PAGES:
            run(page)


if __name__ == "__main__":
    main()
