"""Checks the links and Java blocks of all pages. With --run, it also runs their shell and Python blocks.

    python3 .ci/check_docs.py [--run | --released COMMIT]

With --released, it runs the pages of that commit that have code which today's lack, or that read examples which have changed.

A Java block must be an excerpt of an example, which is compiled and run. A block that is marked "benchmark", "cluster" or
"check" is not run: it is a measurement, needs a cluster, or is one of the checks that this is part of.
"""

import re
import subprocess
import sys
import time
from pathlib import Path

PAGES = [Path("README.md"), Path("CHANGELOG.md"), *sorted(Path("docs").rglob("*.md"))]


def blocks(text: str, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def squeezed(code: str) -> str:
    return re.sub(r"\s", "", code)


def headings(page: Path) -> set[str]:
    """Returns their anchors, as GitHub spells them."""
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def check(page: Path, examples: str) -> None:
    for code in blocks(page.read_text(), "java"):
        assert squeezed(code) in examples, f"{page}: no example holds\n{code}"
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), f"{page}: {name} does not exist"
        assert not anchor or anchor in headings(target), f"{page}: {target} has no heading {anchor}"


def code_of(text: str) -> list[str]:
    """Returns each shell command and each block of Python."""
    lines = "".join(blocks(text, "sh")).replace("\\\n", "").splitlines()
    return [" ".join(line.split(" # ")[0].split()) for line in lines] + blocks(text, "python")


def scripts(text: str) -> list[list[str]]:
    shell = [["bash", "-euo", "pipefail", "-c", block] for block in blocks(text, "sh")]
    program = "".join(blocks(text, "python"))
    return [*shell, [sys.executable, "-c", program]] if program else shell


def run(name: str, commands: list[list[str]]) -> None:
    start = time.monotonic()
    for command in commands:
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    if commands:
        print(f"{name}: ran in {time.monotonic() - start:.0f} s", flush=True)


def git(*arguments: str) -> str:
    return subprocess.run(["git", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def reads(code: str, files: list[str]) -> bool:
    return any(file.startswith(path) for path in re.findall(r"examples/[\w./-]+", code) for file in files)


def run_released(commit: str) -> None:
    todays = {code for page in PAGES for code in code_of(page.read_text())}
    changed = git("diff", "--name-only", "--diff-filter=a", commit, "HEAD", "examples").split()
    for name in git("ls-tree", "-r", "--name-only", commit, "README.md", "docs/").split():
        text = git("show", f"{commit}:{name}") if name.endswith(".md") else ""
        if any(code not in todays or reads(code, changed) for code in code_of(text)):
            run(f"{name} of {commit}", scripts(text))


def main(mode: str = "", commit: str = "") -> None:
    if mode == "--released":
        run_released(commit)
        return
    examples = squeezed("".join(path.read_text() for path in Path("examples").rglob("*.java")))
    for page in PAGES:
        check(page, examples)
    if mode == "--run":
        for page in PAGES:
            run(str(page), scripts(page.read_text()))


if __name__ == "__main__":
    main(*sys.argv[1:])
