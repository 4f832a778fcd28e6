"""Finds and starts the JVM, and loads Zonal's classes into it."""

import os
import re
import shutil
import subprocess
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import jpype

_FLAG_VARIABLES = ("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
_PACKED = Path(__file__).parent / "java"
_OLDEST_JAVA = 17
# Java 24 and later would warn that JPype loads a library.
_NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED"
_LIBRARIES = ("lib/libjli.dylib", "lib/**/libjvm.so", "bin/*/jvm.dll")
_SUFFIXES = (".dylib", ".so", ".dll")
_INSTALL = (
    f"install Java {_OLDEST_JAVA} or later, such as with 'conda install -c conda-forge openjdk' "
    "or 'apt install default-jre-headless', or point JAVA_HOME to it"
)
_starting = threading.Lock()


def java_class(name: str) -> Any:
    """Return a class of Zonal or of the JDK. The first call starts the JVM."""
    with _starting:
        loader, process = _class_loader()
    if process != os.getpid():
        raise RuntimeError("a JVM does not survive fork(); start processes with 'spawn', or with joblib's default")
    return _load(name, loader)


@cache
def _load(name: str, loader: Any) -> Any:
    return jpype.JClass(name, loader=loader)


@cache
def _class_loader() -> tuple[Any, int]:
    """A loader of its own keeps Zonal apart from the jars of any other package that uses JPype."""
    jars = sorted([*_PACKED.glob("*.jar"), *_PACKED.glob("lib/*.jar")])
    if not jars:
        raise RuntimeError("this copy of zonal has no jars; build it with 'pip install ./apps/python'")
    if not jpype.isJVMStarted():
        # With these settings neither JPype nor the JVM (-Xrs) takes Ctrl-C away from Python.
        jpype.startJVM(*_flags(), "-Xrs", _NATIVE_ACCESS, jvmpath=_find_jvm(), interrupt=True)
    urls = [jpype.JClass("java.net.URL")(jar.absolute().as_uri()) for jar in jars]
    parent = jpype.JClass("java.lang.ClassLoader").getPlatformClassLoader()
    return jpype.JClass("java.net.URLClassLoader")(urls, parent), os.getpid()


def _find_jvm() -> str:
    """Return the library of the first Java that is new enough. An older one would end the whole process."""
    older = None
    for library in _libraries():
        version = _version(library)
        if version is None or int(re.split(r"\D", version)[0]) >= _OLDEST_JAVA:
            return str(library)
        older = older or version
    raise RuntimeError(f"Zonal found {f'only Java {older}' if older else 'no Java'}: {_INSTALL}")


def _libraries() -> Iterator[Path]:
    """The wheel's own runtime comes first. JPype looks at JAVA_HOME and in the usual places, but not on the PATH."""
    yield from _in_home(_PACKED / "runtime")
    with suppress(jpype.JVMNotFoundException, jpype.JVMNotSupportedException, subprocess.CalledProcessError, OSError):
        # On macOS it may give a home in place of the library, and as bytes.
        found = Path(os.fsdecode(jpype.getDefaultJVMPath()))
        yield from _in_home(found) if found.is_dir() else [found] if found.name.endswith(_SUFFIXES) else []
    if java := shutil.which("java"):
        # It may be a script that starts another, so it is asked where it lives.
        command = [java, "-XshowSettings:properties", "-version"]
        settings = subprocess.run(command, capture_output=True, text=True, errors="replace").stderr
        for home in re.findall(r"java\.home = (.+)", settings):
            yield from _in_home(Path(home))


def _in_home(home: Path) -> list[Path]:
    return [path for name in _LIBRARIES for path in sorted(home.glob(name))][:1]


def _version(library: Path) -> str | None:
    for home in library.resolve().parents[:5]:
        if (home / "release").is_file():
            version = re.search(r'JAVA_VERSION="(\d[^"]*)', (home / "release").read_text())
            return version[1] if version else None
    return None


def _flags() -> list[str]:
    """Return those of the command line's launcher, and then the user's."""
    given = " ".join(os.environ.get(name, "") for name in _FLAG_VARIABLES)
    options = (_PACKED / "bin/jvm.options").read_text()
    # Java refuses two collectors, so any flag of the user's about memory leaves the choice to them.
    is_chosen = re.search("GC|-Xm|RAM|Heap|Flags=|OptionsFile|@", given) or re.search(r"(?m)^[^#\n]*(GC|-Xm)", options)
    holds = {
        "kernels": True,
        "few-threads": (os.cpu_count() or 1) <= 4 and not is_chosen,
        "avx512": _file_mentions("/proc/cpuinfo", "avx512vl"),
        "huge-pages": _file_mentions("/sys/kernel/mm/transparent_hugepage/enabled", "[madvise"),
    }
    listed = re.findall(r"^(?:#when (\S+) )?(-\S+)", options, re.MULTILINE)
    flags = [flag for condition, flag in listed if not condition or holds.get(condition)]
    return flags + _only_the_jdk() + _without_launcher(os.environ.get("JAVA_OPTS", ""))


def _only_the_jdk() -> list[str]:
    """The wheel's runtime holds the command line's modules too, which would hide the jars of Zonal and of others."""
    release = _PACKED / "runtime/release"
    modules = re.findall(r'(?<=[" ])(?:java|jdk)\.[\w.]+', release.read_text()) if release.exists() else []
    return [f"--limit-modules={','.join(modules)}"] if modules else []


def _without_launcher(options: str) -> list[str]:
    """Spell flags as the JVM takes them. The command ``java`` reads some itself, and joins others to their values."""
    joined = re.sub(r"(?<!\S)(--(?:add|enable-native|limit|patch|module)-[a-z]+)\s+", r"\1=", options)
    flags = [flag for flag in joined.split() if flag not in ("-server", "-client", "-showversion", "--show-version")]
    return [re.sub("^@", "-XX:VMOptionsFile=", flag) for flag in flags]


def _file_mentions(path: str, word: str) -> bool:
    return os.access(path, os.R_OK) and word in Path(path).read_text()
