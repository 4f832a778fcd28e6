"""Lists the signatures that later releases must keep. .ci/run compares them with exported.txt, which may only grow."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = {"api": "**", "libs/testkit": "**", "runner": "io/zonal/runner", "apps/spark": "io/zonal/spark"}

if __name__ == "__main__":
    classes = [
        file
        for module, package in PACKAGES.items()
        for file in (ROOT / module / "target" / "classes").glob(f"{package}/*.class")
        if not file.stem.endswith("-info")
    ]
    listing = subprocess.run(["javap", "-protected", *classes], capture_output=True, text=True, check=True).stdout
    lines = set()
    for head, body in re.findall(r"^(public .*) \{\n((?:  .*\n)*)\}", listing, re.MULTILINE):
        name = re.search(r"(?:class|interface) ([\w.$]+)", head)[1]
        members = [
            re.sub(r"\b(?:[a-z]+\.)+(?=[A-Z])|^public ", "", line.strip()) for line in [head, *body.splitlines()]
        ]
        lines |= {f"{name}: {member}" for member in members}
    print("\n".join(sorted(lines)))
