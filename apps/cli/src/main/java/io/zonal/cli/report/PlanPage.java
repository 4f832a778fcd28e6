package io.zonal.cli.report;

import io.zonal.cli.output.Figures;
import io.zonal.cli.output.PlanReport;
import io.zonal.cli.report.Chart.Point;
import io.zonal.formats.files.StagedFile;
import io.zonal.runner.Plan;
import io.zonal.runner.Spectrum;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A plan, in one page. */
public record PlanPage(PlanReport report) {
    /** Writes it. */
    public void writeTo(StagedFile file) {
        Plan plan = report.plan();
        Spectrum spectrum = plan.spectrum();
        List<Integer> degrees =
                IntStream.rangeClosed(1, spectrum.highestDegree()).boxed().toList();
        Axis across = Axis.linear("degree", DoubleStream.of(0.5, degrees.size() + 0.5))
                .tickedAt(degrees);
        Chart energies = new Chart(
                "Energy by degree",
                across,
                Axis.logarithmic(
                        "energy",
                        Stream.of(spectrum, plan.correlationSpectrum())
                                .flatMapToDouble(each -> degrees.stream().mapToDouble(each::energy))));
        plot(energies, "any transformation of y", 0, spectrum, spectrum::energy);
        plot(energies, "correlations with y only", 1, plan.correlationSpectrum(), plan.correlationSpectrum()::energy);
        Chart bounds = new Chart(
                "What each degree needs",
                across,
                Axis.logarithmic(
                        "lower bound",
                        degrees.stream()
                                .flatMapToDouble(degree ->
                                        DoubleStream.of(spectrum.samples(degree), spectrum.queries(degree)))));
        plot(bounds, "samples", 0, spectrum, spectrum::samples);
        plot(bounds, "queries", 2, spectrum, spectrum::queries);
        Page page = new Page("How hard is " + report.link() + "?")
                .lead("With " + report.dimension() + " " + report.inputs() + " inputs, "
                        + (plan.rank() > 1 ? "a first direction" : "it") + " takes of the order of "
                        + Figures.rounded(spectrum.sampleBound()) + " samples, at degree "
                        + spectrum.sampleOptimalDegree() + ", and "
                        + Figures.rounded(spectrum.queryBound()) + " operations, at degree "
                        + spectrum.runtimeOptimalDegree() + ".")
                .warnings(plan.warnings())
                .text(
                        "These lower bounds hold only up to constants. A degree that is left out has no energy that the planner can resolve.")
                .charts(List.of(energies, bounds))
                .table(report.spectrumRows());
        plan.fewestSamples()
                .ifPresent(choice -> page.section("What to run")
                        .text("For the fewest samples:")
                        .table(PlanReport.leapRows(choice))
                        .code(report.command(choice)));
        plan.leastTime()
                .ifPresent(choice -> page.text("For the least time:")
                        .table(PlanReport.leapRows(choice))
                        .code(report.command(choice)));
        page.writeTo(file);
    }

    private static void plot(Chart chart, String name, int series, Spectrum spectrum, IntToDoubleFunction value) {
        // The correlations often have all the energy, so their line must not hide the other's markers.
        Style style =
                series == 1 ? Style.ACCENT.dashed("7 4") : Style.series(series).dashed("2 3");
        chart.line(
                        style,
                        IntStream.rangeClosed(1, spectrum.highestDegree())
                                .filter(degree -> spectrum.energy(degree) > 0)
                                .mapToObj(degree -> new Point(degree, value.applyAsDouble(degree)))
                                .toList())
                .key(name, style);
    }
}
