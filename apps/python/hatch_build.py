"""Builds the jars with the Maven wrapper, and puts them into the package."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class JarsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        here = Path(self.root)
        if not (here / "pom.xml").exists():
            return  # A source distribution holds the jars already.
        checkout = here.parent.parent
        for stale in [*checkout.glob("*/target/wheel"), *checkout.glob("*/*/target/wheel")]:
            shutil.rmtree(stale)
        wrapper = checkout / ("mvnw.cmd" if os.name == "nt" else "mvnw")
        flags = ["--batch-mode", "--quiet", "-Dquick", "-Dmaven.test.skip", "-Dzonal.target=target/wheel"]
        modules = ["--projects", "apps/python", "--also-make"]
        subprocess.run([str(wrapper), *flags, *modules, "package"], cwd=checkout, check=True)

        built = here / "target/wheel"
        libraries = (built / "dependencies.path").read_text().split(os.pathsep)
        packed = here / "zonal/java"
        shutil.rmtree(packed, ignore_errors=True)
        packed.mkdir()
        options = checkout / "apps/cli/src/dist/bin/jvm.options"
        for file in [*built.glob("*.jar"), *map(Path, libraries), options, checkout / "LICENSE"]:
            shutil.copy(file, packed)
