"""Zonal finds the few directions of X that y depends on, as scikit-learn estimators."""

from zonal._classifier import ZonalClassifier
from zonal._experiments import Simulation, plan, simulate, sweep
from zonal._java import ZonalWarning
from zonal._loading import load
from zonal._regressor import ZonalRegressor
from zonal._report import Report

__all__ = [
    "Report",
    "Simulation",
    "ZonalClassifier",
    "ZonalRegressor",
    "ZonalWarning",
    "load",
    "plan",
    "simulate",
    "sweep",
]
