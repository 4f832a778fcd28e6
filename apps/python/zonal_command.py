"""The ``zonal`` command. It lies outside the package, as importing that takes longer than many commands do."""

import os
import subprocess
import sys


def main() -> None:
    launchers = os.path.join(os.path.dirname(__file__), "zonal", "java", "bin")
    if os.name == "nt":
        sys.exit(subprocess.call([os.path.join(launchers, "zonal.cmd"), *sys.argv[1:]]))
    # What a plain wheel would cache must not stay behind in site-packages.
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    os.environ.setdefault("ZONAL_CACHE", os.path.join(caches, "zonal"))
    os.execvp("bash", ["bash", os.path.join(launchers, "zonal"), *sys.argv[1:]])
