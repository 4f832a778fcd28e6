"""The parameters of both estimators, and what they become in the library."""

from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any, Literal

from zonal import _java, _tables
from zonal._jvm import java_class

Column = str | int


class Options:
    """The options of ``zonal fit``. A column is given by its name, or by its position from 0.

    Parameters
    ----------
    estimator : such as ``"sir"``, ``"unfolding:degree=4"``, or a chain joined by ``+``
    rank : the number of directions, or ``"auto"``. None lets ``auto`` choose, and is 1 for a named estimator
    effort : how much time ``auto`` may spend on costly candidates
    curves : whether the model bends each numeric column by a curve
    monotone : the columns in which the prediction is held to one way, such as ``{"debt": "up"}``. 1 and -1 do too
    positive : the class that is the event, which constraints, explanations and thresholds are about. None is the
        second of two
    family : ``auto``, ``gaussian``, ``binomial``, ``multinomial``, ``poisson``, ``tweedie`` or ``gamma``
    missing : what to do with a row that lacks a predictor. None is ``fill`` for ``auto``, and otherwise ``drop``
    na_values : further words or numbers that mean "not measured", such as -999
    features : the predictors. None takes all columns but identifiers
    exclude : columns to leave out
    categorical : columns whose numbers are levels. Text and pandas' categories need not be named
    numeric : columns whose numbers are amounts, even if they look like codes or dates
    group : the column that says which rows belong together, in place of ``fit(groups=)``
    time : the column of numbers or dates that orders the rows. The model is then for later rows
    counts : the column that says how many observations each row stands for
    exposure : the column, such as years insured, that the mean is in proportion to. ``predict`` reads it too
    offset : the column that is added to each prediction, on the scale of the family. ``predict`` reads it too
    independent : take the rows as independent, even if they look like replicates or a series
    gradients : the column of this prefix and a predictor's name holds the target's slope in that predictor
    fdr : the false discovery rate among the selected columns
    bootstrap : the number of further fits that give intervals for the loadings
    spectrum : the highest degree of the harmonic spectrum
    link, inputs : the link and the law of the predictors, if they are known
    transformation : ``--transform``, the function of the target that harmonic estimators use
    whiten : whether to centre and decorrelate the predictors first
    plugins : further plugin jars, or folders of them
    n_jobs : the number of threads. None is one for each processor. It changes no result
    random_state : a whole number is the command line's ``--seed``
    """

    def __init__(
        self,
        *,
        estimator: str = "auto",
        rank: int | Literal["auto"] | None = None,
        effort: Literal["quick", "normal", "thorough"] = "normal",
        curves: Literal["auto", "on", "off"] | None = None,
        monotone: Mapping[Column, Literal["up", "down", 1, -1, 0]] | None = None,
        positive: object = None,
        family: str = "auto",
        missing: Literal["fill", "drop"] | None = None,
        na_values: Sequence[str | float] | None = None,
        features: Sequence[Column] | None = None,
        exclude: Sequence[Column] | None = None,
        categorical: Sequence[Column] | None = None,
        numeric: Sequence[Column] | None = None,
        group: Column | None = None,
        time: Column | None = None,
        counts: Column | None = None,
        exposure: Column | None = None,
        offset: Column | None = None,
        independent: bool = False,
        gradients: str | None = None,
        fdr: float = 0.1,
        bootstrap: int = 0,
        spectrum: int | None = None,
        link: str | None = None,
        inputs: str | None = None,
        transformation: str | None = None,
        whiten: Literal["auto", "on", "off"] = "auto",
        plugins: _java.Plugins = None,
        n_jobs: int | None = None,
        random_state: _java.Seed = 0,
    ) -> None:
        self.estimator = estimator
        self.rank = rank
        self.effort = effort
        self.curves = curves
        self.monotone = monotone
        self.positive = positive
        self.family = family
        self.missing = missing
        self.na_values = na_values
        self.features = features
        self.exclude = exclude
        self.categorical = categorical
        self.numeric = numeric
        self.group = group
        self.time = time
        self.counts = counts
        self.exposure = exposure
        self.offset = offset
        self.independent = independent
        self.gradients = gradients
        self.fdr = fdr
        self.bootstrap = bootstrap
        self.spectrum = spectrum
        self.link = link
        self.inputs = inputs
        self.transformation = transformation
        self.whiten = whiten
        self.plugins = plugins
        self.n_jobs = n_jobs
        self.random_state = random_state

    def _fit_options(self, rows: int, has_classes: bool) -> Any:
        if not isinstance(self.fdr, Real):
            raise ValueError(f"fdr must be a number, not {self.fdr!r}")
        options = (
            _java.runner("FitOptions")
            .defaults()
            .withEstimator(str(self.estimator))
            .withEffort(constant("effort", self.effort, "io.zonal.api.spi.Effort"))
            .withFamily(constant("family", self.family, "io.zonal.runner.Family"))
            .withWhitening(constant("whiten", self.whiten, "io.zonal.tables.Whitening"))
            .withIndependentRows(bool(self.independent))
            .withFalseDiscoveryRate(float(self.fdr))
            .withBootstrap(_java.whole("bootstrap", self.bootstrap))
            .withSeed(_java.seed(self.random_state))
        )
        fewest = java_class("io.zonal.validation.Folds").FEWEST_ROWS
        is_open = self.estimator == "auto" and self.rank in (None, 1) and self.link is None
        if rows < fewest and is_open and self.counts is None:
            # The command line asks for this choice. An estimator has to fit whatever fold it is given.
            plain = "sir" if has_classes else "linear"
            _java.warn([f"{rows} rows are too few to hold some out, so estimator={plain!r} was used without a check"])
            options = options.withEstimator(plain).withMissing(java_class("io.zonal.tables.Missing").FILL)
        if self.rank == "auto":
            options = options.withChosenRank()
        elif self.rank is not None:
            options = options.withRank(_java.whole("rank", self.rank))
        if self.curves is not None:
            options = options.withCurves(constant("curves", self.curves, "io.zonal.runner.Curves"))
        if self.missing is not None:
            options = options.withMissing(constant("missing", self.missing, "io.zonal.tables.Missing"))
        if self.spectrum is not None:
            options = options.withSpectrum(_java.whole("spectrum", self.spectrum))
        if self.link is not None:
            options = options.withLink(str(self.link))
        if self.inputs is not None:
            options = options.withInputs(str(self.inputs))
        if self.transformation is not None:
            options = options.withTransformation(str(self.transformation))
        return options

    def _constrained(self, options: Any, names: list[str]) -> Any:
        if not isinstance(self.monotone, Mapping | None):
            raise ValueError(f"monotone must be a dict such as {{'debt': 'up'}}, not {self.monotone!r}")
        words: dict[object, str] = {1: "up", -1: "down"}
        for column, way in (self.monotone or {}).items():
            if way != 0:
                held = constant("a way in monotone", words.get(way, way), "io.zonal.api.Monotone")
                options = options.withMonotone(_name(column, names), held)
        return options

    def _roles(self, names: list[str], categories: list[str], amounts: list[str]) -> Any:
        numeric = [*named(self.numeric, names), *amounts]
        roles = (
            java_class("io.zonal.tables.Roles")
            .defaults()
            .withFeatures(_java.strings(named(self.features, names)))
            .withExcluded(_java.strings(named(self.exclude, names)))
            .withCategorical(
                _java.strings([*named(self.categorical, names), *(name for name in categories if name not in numeric)])
            )
            .withNumeric(_java.strings(numeric))
            .withMissingValues(_java.strings(map(_tables.text_of, listed(self.na_values))))
        )
        if self.group is not None:
            roles = roles.withGroup(_name(self.group, names))
        if self.time is not None:
            roles = roles.withTime(_name(self.time, names))
        if self.counts is not None:
            roles = roles.withCounts(_name(self.counts, names))
        if self.exposure is not None:
            roles = roles.withExposure(_name(self.exposure, names))
        if self.offset is not None:
            roles = roles.withOffset(_name(self.offset, names))
        return roles if self.gradients is None else roles.withGradients(str(self.gradients))


def named(columns: Any, names: list[str]) -> list[str]:
    return [_name(column, names) for column in listed(columns)]


def listed(values: Any) -> list[Any]:
    return [] if values is None else [values] if isinstance(values, str | Real) else list(values)


def _name(column: object, names: list[str]) -> str:
    if not isinstance(column, Integral):
        return _tables.text_of(column).strip()
    if not -len(names) <= int(column) < len(names):
        raise ValueError(f"there is no column at position {column}; X has {len(names)}")
    return names[int(column)]


def constant(parameter: str, word: object, enum: str) -> Any:
    constants = {str(constant.name()).lower(): constant for constant in java_class(enum).values()}
    if not isinstance(word, str) or word not in constants:
        raise ValueError(f"{parameter} must be one of {', '.join(constants)}, not {word!r}")
    return constants[word]
