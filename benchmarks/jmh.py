"""Builds and runs the JMH benchmarks. JAVA_HOME and JAVA_OPTS are honoured."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "benchmarks" / "target" / "peers"
OPTIONS = ROOT / "apps" / "cli" / "src" / "dist" / "bin" / "jvm.options"
VECTOR = ["--add-modules=jdk.incubator.vector"]


def build() -> None:
    options = ["-Dquick", "-Dmaven.test.skip", "-Dzonal.target=target/peers", "-pl", "benchmarks", "-am"]
    subprocess.run(["mvn", "-B", "-q", *options, "package"], cwd=ROOT, stdout=sys.stderr, check=True)


def command(main: str, flags: list[str] = VECTOR) -> list[str]:
    """Returns the command that runs a main class beside the benchmarks."""
    java = str(Path(os.environ["JAVA_HOME"], "bin", "java")) if "JAVA_HOME" in os.environ else "java"
    path = os.pathsep.join([str(BUILD / "zonal-benchmarks.jar"), (BUILD / "dependencies.path").read_text()])
    # The flags of the launcher.
    tuning = [line for line in OPTIONS.read_text().splitlines() if line.startswith("-XX")]
    heap = ["-Xmx4g", *["-XX:+UseTransparentHugePages"] * (sys.platform == "linux")]
    return [java, *flags, *tuning, *heap, *shlex.split(os.environ.get("JAVA_OPTS", "")), "-cp", path, main]


def best(work: str, folder: Path, dimension: int, threads: int, flags: list[str]) -> tuple[float, list[float]]:
    """Returns the best time of PeerBenchmark after its warm-up, and its answer."""
    results = folder / "jmh.json"
    settings = {"work": work, "folder": folder, "dimension": dimension, "threads": threads}
    arguments = [
        *(f"-p{key}={value}" for key, value in settings.items()),
        # The best of nine single products, as on NumPy's side.
        *["-i", "9", "-r", "1ms"] * (work == "contraction"),
        "-foe",
        "true",
        "-rf",
        "json",
        "-rff",
        results,
    ]
    subprocess.run([*command("org.openjdk.jmh.Main", flags), *arguments], capture_output=True, check=True)
    seconds = min(json.loads(results.read_text())[0]["primaryMetric"]["rawData"][0])
    return seconds, [float(line) for line in (folder / "answer").read_text().split()]
