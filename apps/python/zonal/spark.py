"""The Spark stages, for PySpark. The session needs ``zonal-spark-all.jar`` in ``spark.jars``.

Their parameters are those of the Java stages, each with a setter and a getter. Import this module before you load a
pipeline that holds one.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyspark.ml.param import Param, TypeConverters
from pyspark.ml.util import JavaMLReadable, JavaMLReader, JavaMLWritable, _jvm
from pyspark.ml.wrapper import JavaEstimator, JavaModel, JavaParams

__all__ = ["ZonalEstimator", "ZonalModel"]

_PACKAGE = "io.zonal.spark"
_CONVERTERS = {
    "BooleanParam": TypeConverters.toBoolean,
    "IntParam": TypeConverters.toInt,
    "LongParam": TypeConverters.toInt,
    "Param": TypeConverters.toString,
    "StringArrayParam": TypeConverters.toListString,
}


def _java_class(name: str) -> Any:
    found = getattr(_jvm(), name)
    # Py4J takes any name that it cannot find for a package.
    if type(found).__name__ == "JavaPackage":
        raise RuntimeError("this Spark session lacks Zonal; give zonal-spark-all.jar to spark.jars, or to --jars")
    return found


class _Reader(JavaMLReader):
    @classmethod
    def _java_loader_class(cls, stage: type) -> str:
        return f"{_PACKAGE}.{stage.__name__}"


class _Stage(JavaParams, JavaMLReadable, JavaMLWritable):
    """Takes its parameters from a Java stage, so that the two cannot differ."""

    params: list[Any]

    def _wrap(self, stage: Any, values: dict[str, Any]) -> None:
        self._java_obj = stage
        for param in stage.params():
            converter = _CONVERTERS[param.getClass().getSimpleName()]
            setattr(self, param.name(), Param(self, param.name(), param.doc(), converter))
        self._params = None
        self._resetUid(stage.uid())
        self._transfer_params_from_java()
        self.setParams(**values)

    def setParams(self, **values: Any) -> Any:
        """Set parameters by name. ``featuresCol`` sets ``inputCols`` to one column."""
        if "featuresCol" in values:
            values["inputCols"] = [values.pop("featuresCol")]
        if unknown := [name for name in values if not self.hasParam(name)]:
            known = ", ".join(param.name for param in self.params)
            raise TypeError(f"{type(self).__name__} has no parameter '{unknown[0]}'; it has {known}")
        return self._set(**values)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        verb, param = name[:3], name[3:4].lower() + name[4:]
        is_param = isinstance(vars(self).get(param), Param)
        if verb == "set" and (is_param or param == "featuresCol"):
            return lambda value: self.setParams(**{param: value})
        if verb == "get" and is_param:
            return lambda: self.getOrDefault(param)
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")

    @classmethod
    def read(cls) -> JavaMLReader:
        return _Reader(cls)


class ZonalModel(_Stage, JavaModel):
    """Adds a model's indices and predictions to a DataFrame."""

    def __init__(self, java_model: Any = None) -> None:
        super().__init__()
        self._wrap(java_model or _java_class(f"{_PACKAGE}.ZonalModel")(self.uid), {})

    @classmethod
    def of(cls, path: str | os.PathLike[str]) -> "ZonalModel":
        """Wrap the file that ``zonal fit --model`` saved. Its predictors are found by name."""
        stage = _java_class(f"{_PACKAGE}.ZonalModel")
        return cls(stage.of(_java_class("io.zonal.runner.Model").fromJson(Path(path).read_text(encoding="utf-8"))))

    def saveModel(self, path: str | os.PathLike[str]) -> None:
        """Write the file that ``zonal predict`` and ``zonal.load`` read."""
        Path(path).write_text(self.getModelJson(), encoding="utf-8")


class ZonalEstimator(_Stage, JavaEstimator):
    """Finds the indices that a DataFrame's label depends on."""

    def __init__(self, **values: Any) -> None:
        super().__init__()
        self._wrap(_java_class(f"{_PACKAGE}.ZonalEstimator")(self.uid), values)

    def _create_model(self, java_model: Any) -> ZonalModel:
        return ZonalModel(java_model)


# PySpark looks for a loaded stage in the module that is named as its Java package.
sys.modules[_PACKAGE] = sys.modules[__name__]
