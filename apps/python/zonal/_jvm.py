"""Finds and starts the JVM, and loads Zonal's classes into it."""

import os
import re
import threading
from functools import cache
from pathlib import Path
from typing import Any

import jpype

_FLAG_VARIABLES = ("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
_PACKED = Path(__file__).parent / "java"
_OLDEST_JAVA = 17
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
    jars = sorted(_PACKED.glob("*.jar"))
    if not jars:
        raise RuntimeError("this copy of zonal has no jars; build it with 'pip install ./apps/python'")
    if not jpype.isJVMStarted():
        # With these settings neither JPype nor the JVM (-Xrs) takes Ctrl-C away from Python.
        jpype.startJVM(*_flags(), "-Xrs", jvmpath=_find_jvm(), interrupt=True)
    urls = [jpype.JClass("java.net.URL")(jar.absolute().as_uri()) for jar in jars]
    parent = jpype.JClass("java.lang.ClassLoader").getPlatformClassLoader()
    return jpype.JClass("java.net.URLClassLoader")(urls, parent), os.getpid()


def _find_jvm() -> str:
    try:
        library: str = jpype.getDefaultJVMPath()
    except (jpype.JVMNotFoundException, jpype.JVMNotSupportedException):
        raise RuntimeError(f"Zonal found no Java: {_INSTALL}") from None
    # An older JVM would end the whole process on meeting the flags.
    for home in Path(library).resolve().parents[:5]:
        if (home / "release").is_file():
            version = re.search(r'JAVA_VERSION="((\d+)[^"]*)', (home / "release").read_text())
            if version and int(version[2]) < _OLDEST_JAVA:
                raise RuntimeError(f"Zonal found only Java {version[1]}: {_INSTALL}")
            break
    return library


def _flags() -> list[str]:
    """Return those of the command line's launcher, and then the user's."""
    given = " ".join(os.environ.get(name, "") for name in _FLAG_VARIABLES)
    options = (_PACKED / "jvm.options").read_text()
    # Java refuses two collectors, so any flag of the user's about memory leaves the choice to them.
    is_chosen = re.search("GC|-Xm|RAM|Heap|Flags=|OptionsFile|@", given) or re.search(r"(?m)^[^#\n]*(GC|-Xm)", options)
    holds = {
        "few-threads": (os.cpu_count() or 1) <= 4 and not is_chosen,
        "avx512": _file_mentions("/proc/cpuinfo", "avx512vl"),
        "huge-pages": _file_mentions("/sys/kernel/mm/transparent_hugepage/enabled", "[madvise"),
    }
    listed = re.findall(r"^(?:#when (\S+) )?(-\S+)", options, re.MULTILINE)
    flags = [flag for condition, flag in listed if not condition or holds.get(condition)]
    return flags + os.environ.get("JAVA_OPTS", "").split()


def _file_mentions(path: str, word: str) -> bool:
    return os.access(path, os.R_OK) and word in Path(path).read_text()
