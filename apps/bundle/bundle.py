"""Builds the command line and the Python wheel for this platform, each with a Java runtime of its own.

    python3 apps/bundle/bundle.py [--jdk HOME] [--out FOLDER]

The wheel needs hatchling, or a pip that can fetch it. ZONAL_BUILT=target takes the jars that Maven has just built.
"""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import link

CHECKOUT = Path(__file__).resolve().parents[2]


def unpack_command_line(folder: Path) -> Path:
    """Returns the home of the plain archive."""
    if "ZONAL_BUILT" not in os.environ:
        skipped = [f"-D{step}.skip" for step in ("maven.test", "maven.javadoc", "maven.source", "spotless.check")]
        maven = [shutil.which("mvn") or CHECKOUT / "mvnw", "--batch-mode", "--quiet", "--threads", "1C", *skipped]
        subprocess.run([*maven, "--projects", "apps/python", "--also-make", "package"], cwd=CHECKOUT, check=True)
    built = max((CHECKOUT / "apps/cli/target").glob("zonal-*.zip"), key=os.path.getmtime)
    with zipfile.ZipFile(built) as archive:
        archive.extractall(folder)
    home = folder / built.stem
    (home / "bin/zonal").chmod(0o755)
    return home


def build_wheel(runtime: Path, out: Path) -> None:
    isolation = ["--no-build-isolation"] if importlib.util.find_spec("hatchling") else []
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", *isolation, "--wheel-dir", str(out)]
    environment = {**os.environ, "ZONAL_BUILT": "target", "ZONAL_RUNTIME": str(runtime)}
    subprocess.run([*pip, CHECKOUT / "apps/python"], env=environment, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--jdk", type=Path, help="by default the newest at hand")
    parser.add_argument("--out", type=Path, default=CHECKOUT / "target/bundle")
    arguments = parser.parse_args()
    jdk = arguments.jdk or link.newest_jdk()
    out = arguments.out.resolve()
    with tempfile.TemporaryDirectory() as folder:
        home = unpack_command_line(Path(folder))
        link.link(jdk, home)
        shutil.make_archive(str(out / f"{home.name}-{sysconfig.get_platform()}"), "gztar", folder, home.name)
        build_wheel(home / "runtime", out)
    print(f"Built with {jdk}:", *sorted(out.glob("zonal-*")), sep="\n  ")


if __name__ == "__main__":
    main()
