"""Builds and runs the JMH benchmarks. JAVA_HOME and JAVA_OPTS are honoured."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "benchmarks" / "target" / "peers"


def build() -> None:
    options = ["-Dquick", "-Dmaven.test.skip", "-Dzonal.target=target/peers", "-pl", "benchmarks", "-am"]
    subprocess.run(["mvn", "-B", "-q", *options, "package"], cwd=ROOT, stdout=sys.stderr, check=True)


def command(main: str) -> list[str]:
    """Returns the command that runs a main class beside the benchmarks."""
    java = str(Path(os.environ["JAVA_HOME"], "bin", "java")) if "JAVA_HOME" in os.environ else "java"
    path = os.pathsep.join([str(BUILD / "zonal-benchmarks.jar"), (BUILD / "dependencies.path").read_text()])
    flags = ["--add-modules=jdk.incubator.vector", "-Xmx3g", *shlex.split(os.environ.get("JAVA_OPTS", ""))]
    return [java, *flags, "-cp", path, main]


def best_seconds(benchmark: str, parameter: str) -> dict[str, float]:
    """Returns the best time for each value of a benchmark's parameter."""
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "jmh.json")
        arguments = [benchmark, "-foe", "true", "-rf", "json", "-rff", results]
        subprocess.run([*command("org.openjdk.jmh.Main"), *arguments], capture_output=True, check=True)
        runs = json.loads(results.read_text())
    return {run["params"][parameter]: min(run["primaryMetric"]["rawData"][0]) for run in runs}
