"""The JVM inside Python's process."""

import signal
import subprocess
import time
import weakref
from pathlib import Path

import numpy as np
import pytest

import zonal
from zonal import ZonalRegressor, simulate
from zonal._jvm import java_class
from zonal._tables import Columns

PLUGIN = Path(__file__).parents[3] / "examples/plugin/src/main"


def test_the_vector_core_is_on(regressor):
    assert regressor.report_.details["backend"].startswith("vector")


@pytest.mark.parametrize("writeable", [True, False])
def test_an_array_lives_as_long_as_java_can_read_it(writeable):
    arrays = [np.ones((5, 2)), np.ones((5, 2))]
    for array in arrays:
        array.flags.writeable = writeable
    kept, dropped = map(weakref.ref, arrays)
    columns = [Columns(array, ["a", "b"]) for array in arrays]
    del arrays, array, columns[1]
    for _ in range(200):
        java_class("java.lang.System").gc()
        time.sleep(0.05)
        if dropped() is None:
            break
    assert dropped() is None
    assert kept() is not None


def test_a_plugin_jar_adds_an_estimator_and_a_link(tmp_path):
    sources = [source for source in PLUGIN.rglob("*.java") if source.name != "module-info.java"]
    jars = Path(zonal.__file__).parent / "java/*"
    subprocess.run(["javac", "-cp", jars, "-d", tmp_path / "classes", *sources], check=True)
    jar = tmp_path / "plugin.jar"
    subprocess.run(["jar", "cf", jar, "-C", tmp_path / "classes", ".", "-C", PLUGIN / "resources", "."], check=True)

    X, y, directions = simulate("softplus", dim=5, samples=3000, plugins=jar)
    model = ZonalRegressor(estimator="mean", transformation="above-median", plugins=[jar]).fit(X, y)
    assert abs(model.components_[0] @ directions[0]) > 0.98


def test_ctrl_c_stops_a_fit_and_the_next_one_works(python):
    child = python("""
import threading, time, jpype, zonal
def is_fitting():
    threads = jpype.JClass("java.lang.Thread").getAllStackTraces().keySet()
    return any(thread.getName() == "zonal-python" for thread in threads)
def announce():
    while not is_fitting():
        time.sleep(0.05)
    print("fitting", flush=True)
X, y, _ = zonal.simulate("parity:k=4", dim=100, samples=100_000)
threading.Thread(target=announce, daemon=True).start()
try:
    zonal.ZonalRegressor(effort="thorough").fit(X, y)
except KeyboardInterrupt:
    while is_fitting():
        time.sleep(0.05)
    print("stopped", zonal.ZonalRegressor(estimator="linear").fit(X[:99, :3], X[:99, 0]).rank_)
""")
    try:
        assert child.stdout.readline() == "fitting\n"
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=120)[0] == "stopped 1\n"
    finally:
        child.kill()


def last_error(python, finder):
    code = f"import jpype, zonal\n{finder}\njpype.getDefaultJVMPath = find\nzonal.plan('tanh', dim=3)"
    return python(code).communicate()[1].splitlines()[-1]


def test_a_missing_jvm_gets_one_line(python):
    line = last_error(python, "def find(): raise jpype.JVMNotFoundException()")
    assert line.startswith("RuntimeError: Zonal found no Java: install Java 17 or later")


def test_an_old_jvm_is_named(python, tmp_path):
    (tmp_path / "release").write_text('JAVA_VERSION="11.0.2"')
    line = last_error(python, f"def find(): return {str(tmp_path / 'lib/server/libjvm.so')!r}")
    assert line.startswith("RuntimeError: Zonal found only Java 11.0.2: install")
