package io.zonal.cli.output;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.runner.Plan;
import io.zonal.runner.RecoveryCurve;
import io.zonal.runner.Spectrum;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A plan, as text or JSON. */
public record PlanReport(
        Plan plan,
        String link,
        String inputs,
        int dimension,
        int lowDegree,
        double undetectable,
        Optional<Long> samples) {
    /** Takes log d as the degree of the low-degree bound, or the highest at which that holds, unless one is given. */
    public static PlanReport of(
            Plan plan, String link, String inputs, int dimension, Optional<Integer> lowDegree, Optional<Long> samples) {
        if (samples.orElse(1L) < 1) {
            throw new BadInputException("the number of samples must be at least 1, not " + samples.orElseThrow());
        }
        int degree = lowDegree.orElse(Math.min(plan.highestLowDegree(), (int) Math.ceil(Math.log(dimension))));
        return new PlanReport(plan, link, inputs, dimension, degree, plan.undetectableSamples(degree), samples);
    }

    /** Prints one JSON object. */
    public void printJson(PrintWriter out) {
        JsonObject.write(out, object -> {
            object.text("link", link)
                    .text("inputs", inputs)
                    .number("dimension", dimension)
                    .number("rank", plan.rank())
                    .text("method", plan.isExact() ? "quadrature" : "monte-carlo");
            describe(object, plan.spectrum());
            object.number("generativeExponent", plan.generativeExponent())
                    .number("informationExponent", plan.informationExponent())
                    .number("leapGenerativeExponent", plan.leapGenerativeExponent())
                    .number("leapInformationExponent", plan.leapInformationExponent())
                    .object("csq", csq -> describe(csq, plan.correlationSpectrum()))
                    .object("lowDegree", bound -> {
                        bound.number("degree", lowDegree)
                                .number("highestDegree", plan.highestLowDegree())
                                .number("undetectableSamples", undetectable);
                        samples.ifPresent(
                                m -> bound.number("samples", m).number("bound", plan.lowDegreeBound(m, lowDegree)));
                    });
            plan.messagePassing()
                    .ifPresent(limits -> object.object(
                            "messagePassing",
                            entry -> describe(entry, limits.weakRecovery(), limits.curve())
                                    .number("directions", limits.directions())));
            plan.spectral().ifPresent(curve -> object.object("spectral", entry -> describe(entry, curve)));
            plan.informationTheoretic()
                    .ifPresent(curve -> object.object("informationTheoretic", entry -> describe(entry, curve)));
            plan.errorBound()
                    .ifPresent(constant -> object.object("errorBound", entry -> {
                        entry.number("constant", constant);
                        samples.ifPresent(m -> entry.number("squaredError", constant / m));
                    }));
            object.objects(
                    "leaps",
                    plan.fewestSamples().map(Plan.Recommendation::leaps).orElse(List.of()),
                    PlanReport::describe);
            plan.fewestSamples().ifPresent(choice -> object.object("fewestSamples", entry -> describe(entry, choice)));
            plan.leastTime().ifPresent(choice -> object.object("leastTime", entry -> describe(entry, choice)));
            object.texts("warnings", plan.warnings());
        });
    }

    private static JsonObject describe(JsonObject object, double weakRecovery, Matrix curve) {
        return object.number("weakRecovery", weakRecovery)
                .objects(
                        "curve",
                        List.of(curve.toArray()),
                        (point, pair) -> point.number("squaredOverlap", pair[0]).number("rowsPerPredictor", pair[1]));
    }

    private void describe(JsonObject object, RecoveryCurve curve) {
        describe(object, curve.weakRecovery(), curve.curve());
        samples.ifPresent(m -> object.number("squaredOverlap", curve.squaredOverlap(m / (double) dimension)));
    }

    private static void describe(JsonObject object, Plan.Leap leap) {
        object.number("degree", leap.degree())
                .number("directions", leap.directions())
                .number("sampleBound", leap.sampleBound())
                .number("queryBound", leap.queryBound());
    }

    private static void describe(JsonObject object, Spectrum spectrum) {
        IntFunction<OptionalInt> ifSignal =
                degree -> spectrum.hasSignal() ? OptionalInt.of(degree) : OptionalInt.empty();
        object.objects(
                        "spectrum",
                        degrees(spectrum),
                        (entry, degree) -> entry.number("degree", degree)
                                .number("energy", spectrum.energy(degree))
                                .number("standardError", spectrum.standardError(degree))
                                .number("resolution", spectrum.resolution(degree)))
                .number("sampleOptimalDegree", ifSignal.apply(spectrum.sampleOptimalDegree()))
                .number("runtimeOptimalDegree", ifSignal.apply(spectrum.runtimeOptimalDegree()))
                .number("sampleBound", spectrum.sampleBound())
                .number("queryBound", spectrum.queryBound());
    }

    private void describe(JsonObject object, Plan.Recommendation choice) {
        object.text("estimator", choice.estimator());
        choice.transformation().ifPresent(spec -> object.text("transform", spec));
        object.text("command", command(choice)).objects("leaps", choice.leaps(), PlanReport::describe);
    }

    /** Prints the spectrum, the bounds, and the commands to run. */
    public void printText(PrintWriter out) {
        out.println(TextTable.printable("Link " + link + ", " + inputs + " inputs, dimension " + dimension + ", by "
                + (plan.isExact() ? "quadrature" : "Monte Carlo")));
        out.println();
        TextTable.of(spectrumRows()).print(out);
        out.println();
        out.println("Lower bounds" + (plan.rank() > 1 ? " for the first direction" : "")
                + ". They hold only up to constants, so read them as orders of magnitude.");
        new TextTable("lll")
                .row("", "samples", "time")
                .row("any transformation of y", bounds(plan.spectrum()))
                .row("correlations with y only (CSQ)", bounds(plan.correlationSpectrum()))
                .print(out);
        out.println("  Samples are never under d, nor time under d times the samples.");
        out.println("  The low-degree bound, for polynomials of degree " + lowDegree + lowDegreeVerdict() + ".");
        printExponents(out);
        printLimits(out);
        plan.fewestSamples().ifPresent(choice -> print("For the fewest samples:", choice, out));
        plan.leastTime().ifPresent(choice -> print("For the least time:", choice, out));
    }

    private String lowDegreeVerdict() {
        if (Double.isNaN(undetectable)) {
            return ", is not known to hold: in this dimension it covers degrees up to " + plan.highestLowDegree();
        }
        return (undetectable < 1
                        ? ", excludes no sample size"
                        : ", rules out reliable detection up to " + Figures.rounded(Math.floor(undetectable))
                                + (undetectable < 2 ? " sample" : " samples"))
                + samples.map(m -> "; at " + m + " it is " + Figures.rounded(plan.lowDegreeBound(m, lowDegree)))
                        .orElse("");
    }

    private void print(String heading, Plan.Recommendation choice, PrintWriter out) {
        out.printf("%n%s%n", heading);
        if (plan.rank() > 1) {
            TextTable.of(leapRows(choice)).print(out);
        }
        out.println("  " + TextTable.printable(command(choice)));
    }

    /** Returns one row for each step of a recommendation, after a header. */
    public static List<List<String>> leapRows(Plan.Recommendation choice) {
        return Stream.concat(
                        Stream.of(List.of("step", "degree", "new directions", "samples", "time")),
                        IntStream.range(0, choice.leaps().size()).mapToObj(k -> {
                            Plan.Leap leap = choice.leaps().get(k);
                            return List.of(
                                    "" + (k + 1),
                                    "" + leap.degree(),
                                    "" + leap.directions(),
                                    Figures.rounded(leap.sampleBound()),
                                    Figures.rounded(leap.queryBound()));
                        }))
                .toList();
    }

    /** Returns one row for each degree, after a header. */
    public List<List<String>> spectrumRows() {
        Spectrum spectrum = plan.spectrum();
        return Stream.concat(
                        Stream.of(List.of("degree", "energy", "samples", "queries", "CSQ energy")),
                        degrees(spectrum).stream()
                                .map(degree -> List.of(
                                        "" + degree,
                                        energy(spectrum, degree),
                                        Figures.rounded(spectrum.samples(degree)),
                                        Figures.rounded(spectrum.queries(degree)),
                                        energy(plan.correlationSpectrum(), degree))))
                .toList();
    }

    private String energy(Spectrum spectrum, int degree) {
        if (spectrum.energy(degree) == 0) {
            return String.format(Locale.ROOT, "< %.0e", spectrum.resolution(degree));
        }
        return String.format(Locale.ROOT, "%.4g", spectrum.energy(degree))
                + (plan.isExact() ? "" : String.format(Locale.ROOT, " +- %.1g", spectrum.standardError(degree)));
    }

    private static Stream<String> bounds(Spectrum spectrum) {
        return spectrum.hasSignal()
                ? Stream.of(
                        Figures.rounded(spectrum.sampleBound()) + " (degree " + spectrum.sampleOptimalDegree() + ")",
                        Figures.rounded(spectrum.queryBound()) + " (degree " + spectrum.runtimeOptimalDegree() + ")")
                : Stream.of("no signal", "no signal");
    }

    private void printLimits(PrintWriter out) {
        plan.informationTheoretic()
                .ifPresent(curve -> out.println(limits("the best estimator, whatever its time,", curve)));
        plan.messagePassing().ifPresent(limits -> {
            double share = limits.directions() / (double) plan.rank();
            out.println(limits("'amp'", limits.weakRecovery(), limits.curve(), share)
                    + (share < 1
                            ? " That is for " + limits.directions() + " of the " + plan.rank()
                                    + " directions; no multiple of d rows gives it the others."
                            : ""));
        });
        plan.spectral().ifPresent(curve -> out.println(limits("the spectral method of degree 2", curve)));
        plan.errorBound()
                .ifPresent(constant ->
                        out.println("With many rows m, no estimator has a mean squared error of the direction under "
                                + Figures.plain(constant) + " / m"
                                + samples.map(m -> ", which is " + Figures.plain(constant / m) + " at " + m)
                                        .orElse("") + "."));
    }

    private String limits(String subject, RecoveryCurve curve) {
        return limits(subject, curve.weakRecovery(), curve.curve(), 1)
                + samples.map(m -> " At " + m + " rows it has "
                                + Figures.fixed(Math.sqrt(curve.squaredOverlap(m / (double) dimension)), 2) + ".")
                        .orElse("");
    }

    /** Takes the share of the directions that the curve is about. */
    private static String limits(String subject, double weakRecovery, Matrix curve, double share) {
        double[] last = curve.row(curve.rows() - 1);
        return String.format(
                Locale.ROOT,
                "For large d, %s beats chance above %.3f d rows, and reaches an overlap of %.2f at %.3f d.",
                subject,
                weakRecovery,
                Math.sqrt(last[0] / share),
                last[1]);
    }

    private void printExponents(PrintWriter out) {
        if (plan.generativeExponent().isPresent()) {
            out.printf(
                    "%nGenerative exponent %s, information exponent %s.%n",
                    exponent(plan.generativeExponent()), exponent(plan.informationExponent()));
            if (plan.rank() > 1) {
                out.printf(
                        "For all %s directions, the generative leap is %s and the information leap %s.%n",
                        plan.rank(), exponent(plan.leapGenerativeExponent()), exponent(plan.leapInformationExponent()));
            }
        }
    }

    /** Returns the command line that follows a recommendation. */
    public String command(Plan.Recommendation choice) {
        return "zonal fit FILE --link " + quoted(link) + " --inputs " + quoted(inputs) + " --estimator "
                + choice.estimator()
                + choice.transformation().map(spec -> " --transform " + spec).orElse("");
    }

    /** Quotes a word for a POSIX shell, if it needs that. */
    private static String quoted(String word) {
        return word.matches("[\\w:=,.+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private static String exponent(OptionalInt value) {
        return value.isPresent() ? "" + value.getAsInt() : "not found";
    }

    private static List<Integer> degrees(Spectrum spectrum) {
        return IntStream.rangeClosed(1, spectrum.highestDegree()).boxed().toList();
    }
}
