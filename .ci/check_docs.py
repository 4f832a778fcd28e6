"""Runs the shell and Python blocks of some pages, and checks the Java blocks and links of all pages.

    python3 .ci/check_docs.py PAGE...

A Java block must be an excerpt of an example, which is compiled and run.
"""

import re
import subprocess
import sys
from pathlib import Path

ALREADY_RUN = "./check"


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def squeezed(code: str) -> str:
    return re.sub(r"\s", "", code)


def main() -> None:
    examples = squeezed("".join(path.read_text() for path in Path("examples").rglob("*.java")))
    for page in [Path("README.md"), *Path("docs").glob("*.md")]:
        for code in blocks(page, "java"):
            assert squeezed(code) in examples, f"{page}: no example holds\n{code}"
        for target in re.findall(r"\]\(([^)#]+)[)#]", page.read_text()):
            assert (page.parent / target).exists(), f"{page}: {target} does not exist"
    for page in map(Path, sys.argv[1:]):
        commands = [line.strip() for block in blocks(page, "sh") for line in block.strip().splitlines()]
        program = "".join(blocks(page, "python"))
        assert commands or program, f"{page} has no code"
        for command in commands:
            if not command.startswith(ALREADY_RUN):
                print("$", command, flush=True)
                subprocess.run(command, shell=True, check=True, stdout=subprocess.DEVNULL)
        if program:
            print("$ python:", page, flush=True)
            subprocess.run([sys.executable, "-c", program], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    main()
