"""Builds the jars with the Maven wrapper, and puts them into the package, laid out as the command line's archive is.

ZONAL_BUILT=target takes those that Maven has just built instead. ZONAL_RUNTIME names a Java runtime to carry.
"""

import os
import platform
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def build(checkout: Path) -> str:
    """Returns the folder, within each module, that it built into."""
    folder = "target/wheel"
    for stale in [*checkout.glob(f"*/{folder}"), *checkout.glob(f"*/*/{folder}")]:
        shutil.rmtree(stale)
    wrapper = checkout / ("mvnw.cmd" if os.name == "nt" else "mvnw")
    flags = ["--batch-mode", "--quiet", "--threads", "1C", "-Dquick", "-Dmaven.test.skip", f"-Dzonal.target={folder}"]
    modules = ["--projects", "apps/python", "--also-make"]
    subprocess.run([str(wrapper), *flags, *modules, "package"], cwd=checkout, check=True)
    return folder


class JarsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        here = Path(self.root)
        if not (here / "pom.xml").exists():
            return  # A source distribution holds the jars already.
        checkout = here.parent.parent
        built = here / (os.environ.get("ZONAL_BUILT") or build(checkout))
        libraries = (built / "dependencies.path").read_text().split(os.pathsep)
        packed = here / "zonal/java"
        shutil.rmtree(packed, ignore_errors=True)
        shutil.copytree(checkout / "apps/cli/src/dist/bin", packed / "bin")
        (packed / "lib").mkdir()
        for library in libraries:
            shutil.copy(library, packed / "lib")
        for file in built / "zonal-python.jar", checkout / "LICENSE":
            shutil.copy(file, packed)
        if runtime := os.environ.get("ZONAL_RUNTIME"):
            build_data["force_include"][runtime] = "zonal/java/runtime"
            # Python may be built for two kinds of processor, but a runtime is not.
            system = sysconfig.get_platform().replace("universal2", platform.machine())
            build_data["tag"] = "py3-none-" + re.sub(r"\W", "_", system)
            build_data["pure_python"] = False
