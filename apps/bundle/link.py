"""Links Zonal and the modules of the JDK that it needs into one runtime, which then archives its classes.

A JVM takes an archive of jars only while they keep their times, and pip changes those. An archive of a runtime's own
modules stays valid wherever it is unpacked.
"""

import os
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

# Nothing declares these: the kernels, the encodings of files, and what JPype needs.
UNDECLARED = ["jdk.incubator.vector", "jdk.charsets", "java.sql", "jdk.zipfs"]


def newest_jdk() -> Path:
    """Returns the newest with jlink among JAVA_HOME, the one on the PATH, and those in the usual places."""
    homes = [*Path("/usr/lib/jvm").glob("*"), *Path("/Library/Java/JavaVirtualMachines").glob("*/Contents/Home")]
    homes += [Path(home) for home in [os.environ.get("JAVA_HOME")] if home]
    homes += [Path(tool).resolve().parent.parent for tool in [shutil.which("jlink")] if tool]
    able = [home for home in homes if (home / "bin/jlink").exists() and (home / "release").exists()]
    if not able:
        raise SystemExit("found no JDK with jlink; name one with --jdk")
    return max(able, key=version)


def version(jdk: Path) -> list[int]:
    stated = re.findall(r'^JAVA_VERSION="([\d.]+)', (jdk / "release").read_text(), re.MULTILINE)
    return [int(part) for part in stated[0].split(".")]


def tool(jdk: Path, name: str, *arguments: str | Path) -> str:
    done = subprocess.run([jdk / "bin" / name, *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{name} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def holds(jar: Path, ending: str) -> bool:
    with zipfile.ZipFile(jar) as archive:
        return any(name.endswith(ending) for name in archive.namelist())


def describe_modules(jdk: Path, jars: Path, scratch: Path) -> None:
    """Gives a descriptor to each jar that lacks one, as jlink takes no automatic module."""
    plain = [jar for jar in sorted(jars.iterdir()) if not holds(jar, "module-info.class")]
    for jar in plain:
        sources = scratch / jar.stem
        if not holds(jar, ".class"):
            jar.unlink()
            continue
        scope = ["--multi-release", "17", "--ignore-missing-deps", "--add-modules", "ALL-MODULE-PATH"]
        tool(jdk, "jdeps", *scope, "--module-path", jars, "--generate-module-info", sources, jar)
        (descriptor,) = sources.rglob("module-info.java")
        name = descriptor.relative_to(sources).parts[0]
        tool(jdk, "javac", "--module-path", jars, "--patch-module", f"{name}={jar}", "-d", sources, descriptor)
        with zipfile.ZipFile(jar, "a") as archive:
            archive.write(sources / "module-info.class", "module-info.class")


def link(jdk: Path, home: Path) -> None:
    """Replaces the folder lib of an unpacked command line by a runtime."""
    with tempfile.TemporaryDirectory() as folder:
        jars = Path(shutil.move(home / "lib", folder))
        describe_modules(jdk, jars, Path(folder))
        modules = ["--module-path", str(jars), "--add-modules", ",".join(["ALL-MODULE-PATH", *UNDECLARED])]
        tool(jdk, "jlink", *modules, "--no-header-files", "--no-man-pages", "--output", home / "runtime")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ZONAL_", "JAVA_"))}
    for task, command in ("fit", "plugins"), ("predict", "show"):
        subprocess.run([home / "bin/zonal", command, "--help"], env=environment, check=True, capture_output=True)
        if (home / f"runtime/{task}.jsa").stat().st_size == 0:
            raise SystemExit(f"the runtime could not archive the classes of {task}")
