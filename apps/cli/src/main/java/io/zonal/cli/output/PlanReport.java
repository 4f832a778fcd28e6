package io.zonal.cli.output;

import io.zonal.api.BadInputException;
import io.zonal.runner.MessagePassingLimits;
import io.zonal.runner.Plan;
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
    /** Takes log d as the degree of the low-degree bound, unless one is given. */
    public static PlanReport of(
            Plan plan, String link, String inputs, int dimension, Optional<Integer> lowDegree, Optional<Long> samples) {
        if (samples.orElse(1L) < 1) {
            throw new BadInputException("the number of samples must be at least 1, not " + samples.orElseThrow());
        }
        int degree = lowDegree.orElse((int) Math.ceil(Math.log(dimension)));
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
                        bound.number("degree", lowDegree).number("undetectableSamples", undetectable);
                        samples.ifPresent(
                                m -> bound.number("samples", m).number("bound", plan.lowDegreeBound(m, lowDegree)));
                    });
            plan.messagePassing()
                    .ifPresent(limits -> object.object(
                            "messagePassing",
                            entry -> entry.number("weakRecovery", limits.weakRecovery())
                                    .objects(
                                            "curve",
                                            List.of(limits.curve().toArray()),
                                            (point, pair) -> point.number("squaredOverlap", pair[0])
                                                    .number("rowsPerPredictor", pair[1]))));
            plan.fewestSamples().ifPresent(choice -> object.object("fewestSamples", entry -> describe(entry, choice)));
            plan.leastTime().ifPresent(choice -> object.object("leastTime", entry -> describe(entry, choice)));
            object.texts("warnings", plan.warnings());
        });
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
        object.text("command", command(choice));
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
        out.println("  The low-degree bound, for polynomials of degree " + lowDegree
                + (undetectable < 1
                        ? ", excludes no sample size"
                        : ", rules out reliable detection up to " + Figures.rounded(Math.floor(undetectable))
                                + " samples")
                + samples.map(m -> "; at " + m + " it is " + Figures.rounded(plan.lowDegreeBound(m, lowDegree)))
                        .orElse("")
                + ".");
        printExponents(out);
        plan.messagePassing().ifPresent(limits -> printMessagePassing(limits, out));
        plan.fewestSamples()
                .ifPresent(choice ->
                        out.printf("%nFor the fewest samples:%n  %s%n", TextTable.printable(command(choice))));
        plan.leastTime()
                .ifPresent(choice -> out.printf("For the least time:%n  %s%n", TextTable.printable(command(choice))));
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

    private static void printMessagePassing(MessagePassingLimits limits, PrintWriter out) {
        double[] last = limits.curve().row(limits.curve().rows() - 1);
        out.printf(
                Locale.ROOT,
                "For large d, 'amp' beats chance above %.3f d rows, and reaches an overlap of %.2f at %.3f d.%n",
                limits.weakRecovery(),
                Math.sqrt(last[0]),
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
