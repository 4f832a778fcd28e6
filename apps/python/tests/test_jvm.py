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

pytestmark = pytest.mark.slow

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
    jars = Path(zonal.__file__).parent / "java/lib/*"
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
    start = "import jpype, os, subprocess, zonal\nos.environ['PATH'] = ''"
    code = f"{start}\n{finder}\njpype.getDefaultJVMPath = find\nzonal.plan('tanh', dim=3)"
    return python(code).communicate()[1].splitlines()[-1]


@pytest.mark.parametrize(
    "outcome",
    ["raise jpype.JVMNotFoundException()", "raise subprocess.CalledProcessError(1, 'java_home')", "return b'/gone'"],
)
def test_a_missing_jvm_gets_one_line(python, outcome):
    line = last_error(python, f"def find(): {outcome}")
    assert line.startswith("RuntimeError: Zonal found no Java: install Java 17 or later")


def test_an_old_jvm_is_named(python, tmp_path):
    (tmp_path / "release").write_text('JAVA_VERSION="11.0.2"')
    line = last_error(python, f"def find(): return {str(tmp_path / 'lib/server/libjvm.so')!r}")
    assert line.startswith("RuntimeError: Zonal found only Java 11.0.2: install")


def test_java_on_the_path_is_found_and_takes_the_flags_of_its_launcher(python):
    child = python("""
import jpype, os, zonal
def find(): raise jpype.JVMNotFoundException()
jpype.getDefaultJVMPath = find
os.environ["JAVA_OPTS"] = "-server --add-opens java.base/java.lang=ALL-UNNAMED -Dgiven=yes"
zonal.simulate("tanh", dim=3, samples=5)
print(jpype.JClass("java.lang.System").getProperty("given"))
""")
    assert child.communicate(timeout=120)[0] == "yes\n"


def test_polars_needs_no_pyarrow_and_a_warning_comes_once(python):
    child = python("""
import sys
sys.modules["pyarrow"] = None
import numpy as np, polars as pl, zonal
x = np.arange(60.0)
X = pl.DataFrame({"x": x, "site": ["a", "b", None] * 20, "n": [1, None, 5, 2] * 15, "list": [[1]] * 60})
model = zonal.ZonalRegressor(estimator="linear", missing="fill").fit(X, np.column_stack([x, x**2]))
for _ in range(3):
    model.predict(X)
print(*model.columns_.loc["y1", "role"])
""")
    out, err = child.communicate(timeout=120)
    assert out == "predictor predictor predictor unusable\n"
    assert err.count("gaps were filled as in the fit") == 1
