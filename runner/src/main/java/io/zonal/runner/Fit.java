package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.Monotone;
import io.zonal.api.Notice;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.RankTest;
import io.zonal.api.spi.Trial;
import io.zonal.model.Scores;
import io.zonal.tables.ColumnSummary;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The directions that were found, and how. */
public final class Fit {
    private final String estimator;
    private final Duration estimatorTime;
    private final List<String> features;
    private final String target;
    private final long rows;
    private final DirectionViews views;
    private final Matrix trace;
    private final List<DegreeEnergy> spectrum;
    private final Optional<ModelFindings> ofModel;
    private final double falseDiscoveryRate;
    private final List<Trial> starts;
    private final double[] eigenvalues;
    private final List<String> classes;
    private final List<Long> sliceSizes;
    private final List<RankTest> rankTests;
    private final List<String> notes;
    private final List<Notice> notices;

    /** What the host adds to an estimate. */
    record Findings(
            LoadingStep.Result loadings,
            List<DegreeEnergy> spectrum,
            Optional<ModelFindings> ofModel,
            List<RankTest> rankTests,
            double falseDiscoveryRate) {}

    /** What is known of the model. */
    record ModelFindings(
            Optional<Scores> scores,
            Optional<Scores> linearScores,
            Family family,
            List<String> curvedColumns,
            ColumnStep.Result columns,
            List<Double> agreements,
            Map<String, Monotone> monotone,
            List<Trial> trials,
            Optional<Model> model,
            Optional<Preview> preview) {}

    /** It copies what it needs, so that it does not keep the rows alive. */
    Fit(String estimator, TargetFit fit, Findings findings, List<Notice> notices) {
        Estimate estimate = fit.reported();
        this.estimator = estimator;
        this.estimatorTime = fit.solved().time();
        this.features = findings.loadings().shown().features();
        this.target = fit.table().target();
        this.rows = fit.table().rows();
        this.views = findings.loadings().views();
        this.trace = findings.loadings().trace();
        this.spectrum = List.copyOf(findings.spectrum());
        this.ofModel = findings.ofModel();
        this.falseDiscoveryRate = findings.falseDiscoveryRate();
        this.starts = estimate.comparison().trials();
        this.eigenvalues = estimate.eigenvalues();
        this.notes = fit.notes();
        this.classes = List.copyOf(fit.table().classes());
        this.sliceSizes = estimate.sliceSizes();
        this.rankTests = findings.rankTests();
        this.notices = notices;
    }

    /** Returns the spec of the estimator. */
    public String estimator() {
        return estimator;
    }

    /** Returns the time of the estimator alone, with that of reading or drawing the rows that it asked for. */
    public Duration estimatorTime() {
        return estimatorTime;
    }

    /** Returns the names of the predictors: each column of numbers, and {@code column=level} for each level but the first of a category that is used. */
    public List<String> features() {
        return features;
    }

    /** Returns the name of the target. */
    public String target() {
        return target;
    }

    /** Returns the number of rows used. */
    public long rows() {
        return rows;
    }

    /** Returns the number of directions, which is 0 if the rank was chosen and there is no signal. */
    public int rank() {
        return directions().rows();
    }

    /**
     * Returns one unit row per direction, in raw units, aligned with {@link #features()}, which is the straight part of an index. A dropped
     * column has loading 0. If {@code auto} fitted the index itself, the prediction rises with it; otherwise, or if it neither rises
     * nor falls, the largest entry is positive.
     */
    public Matrix directions() {
        return views.raw().values();
    }

    /** Returns the {@link #directions()}, with any intervals. */
    public Loadings rawLoadings() {
        return views.raw();
    }

    /** Returns the same for predictors that are scaled to a variance of 1, so that their sizes can be compared. */
    public Loadings standardisedLoadings() {
        return views.standardised();
    }

    /** Returns what was done with each column of the table, in its order. */
    public List<ColumnSummary> columns() {
        return views.columns();
    }

    /**
     * Returns the standard deviation of what each of the {@link #columns()} adds to each index, gaps included, scaled to unit
     * rows. A number has the sign of its loading; a category has none, and counts once.
     */
    public Loadings columnLoadings() {
        return views.byColumn();
    }

    /** Returns the models that were compared on held-out rows, if any were. */
    public List<Trial> trials() {
        return ofModel.map(ModelFindings::trials).orElse(List.of());
    }

    /** Returns the directions of estimators that were compared on held-out rows, if any were. */
    public List<Trial> starts() {
        return starts;
    }

    /** Returns how the model did on held-out rows, if it was tested. */
    public Optional<HeldOutScores> heldOut() {
        return ofModel.flatMap(ModelFindings::scores).map(HeldOutScores::new);
    }

    /** Returns how a ridge regression, or a penalised logistic one, did on the same rows. */
    public Optional<HeldOutScores> linearHeldOut() {
        return ofModel.flatMap(ModelFindings::linearScores).map(HeldOutScores::new);
    }

    /** Returns the family of the model, if one was fitted. */
    public Optional<Family> family() {
        return ofModel.map(ModelFindings::family);
    }

    /** Returns the columns to which the model gives a curve. The {@link #directions()} hold their straight parts. */
    public List<String> curvedColumns() {
        return ofModel.map(ModelFindings::curvedColumns).orElse(List.of());
    }

    /** Returns how much each predictor matters, the selected ones first; none unless a model was tested on held-out rows. */
    public List<Importance> importances() {
        return ofModel.map(found -> found.columns().importances()).orElse(List.of());
    }

    /** Returns the pairs among the eight columns that matter most which make up 1% of the score's variance, the strongest first. */
    public List<Interaction> interactions() {
        return ofModel.map(found -> found.columns().interactions()).orElse(List.of());
    }

    /** Returns for each index how closely the fits without each fold found it too, as a correlation; none without a model. */
    public List<Double> agreements() {
        return ofModel.map(ModelFindings::agreements).orElse(List.of());
    }

    /** Returns the columns in which the model is held to one way. */
    public Map<String, Monotone> monotone() {
        return ofModel.map(ModelFindings::monotone).orElse(Map.of());
    }

    /** Returns the rate at which the {@link #importances()} were selected. */
    public double falseDiscoveryRate() {
        return falseDiscoveryRate;
    }

    /** Returns the degrees of the harmonic spectrum that were estimated. */
    public List<DegreeEnergy> spectrum() {
        return spectrum;
    }

    /**
     * Returns the model that predicts new rows.
     *
     * @throws IllegalStateException if the options asked for none
     */
    public Model model() {
        return ofModel.flatMap(ModelFindings::model)
                .orElseThrow(() -> new IllegalStateException("the options asked for no model"));
    }

    /** Returns some rows to plot, if there is a model with at least one direction. */
    public Optional<Preview> preview() {
        return ofModel.flatMap(ModelFindings::preview);
    }

    /** Returns the eigenvalues behind the directions; none if the estimator has none. */
    public double[] eigenvalues() {
        return eigenvalues.clone();
    }

    /** Returns the names of the target's classes; none if it is a number. */
    public List<String> classes() {
        return classes;
    }

    /** Returns the number of rows in each slice of the target; none if the estimator does not slice. */
    public List<Long> sliceSizes() {
        return sliceSizes;
    }

    /** Returns the tests that 0, 1, ... directions are enough; none if the estimator has none. */
    public List<RankTest> rankTests() {
        return rankTests;
    }

    /** Returns how the result was reached. */
    public List<String> notes() {
        return notes;
    }

    /** Returns every row or column that was dropped, every shortcut, and the estimator's doubts. */
    public List<String> warnings() {
        return notices.stream().map(Notice::text).toList();
    }

    /** Returns the {@link #warnings()}, each with the setting that would change what it reports. */
    public List<Notice> notices() {
        return notices;
    }

    /** Returns a row for each step that the estimator recorded: its principal cosines with the final directions. */
    public Matrix trace() {
        return trace;
    }
}
