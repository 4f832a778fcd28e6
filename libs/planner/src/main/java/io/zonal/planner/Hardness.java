package io.zonal.planner;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** How hard a link is to learn: its spectra, exponents and bounds, and the cheapest recipes. */
public final class Hardness {
    private final Analysis link;
    private final int dimension;
    private final LinkSpectrum spectrum;
    private final LinkSpectrum correlationSpectrum;
    private final Leaps generative;
    private final Leaps information;
    private final Optional<Advice> fewestSamples;
    private final Optional<Advice> leastTime;

    /** A recipe, with its transformation unless the default is best, and the bounds of its steps. */
    public record Advice(Recipes.Recipe recipe, Optional<Spec> transformation, List<DegreeStep> steps) {}

    /** The rows per predictor above which message passing beats chance, its {@link StateEvolution#curve}, and the directions that it can find. */
    public record Thresholds(double weakRecovery, Matrix curve, int directions) {}

    /** Refuses a link in which no degree has energy. */
    public Hardness(Analysis link, int dimension, Catalogue catalogue) {
        this.link = link;
        this.dimension = dimension;
        this.spectrum = new LinkSpectrum(dimension, link.spectrum());
        if (!spectrum.hasSignal()) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "the planner finds no signal in this link up to degree %d: the label ignores the indices, or every energy is under %.1g",
                    spectrum.highestDegree(),
                    degrees().mapToDouble(spectrum::resolution).max().orElseThrow()));
        }
        this.correlationSpectrum = new LinkSpectrum(dimension, link.correlationSpectrum());
        Leaps none = new Leaps(OptionalInt.empty(), OptionalInt.empty(), Matrix.zeros(0, rank()));
        this.generative = link.inputs().isGaussian() ? link.generativeLeaps() : none;
        this.information = link.inputs().isGaussian() ? link.informationLeaps() : none;
        Recipes recipes = new Recipes(link, dimension, catalogue);
        this.fewestSamples = recipes.ranked(Goal.SAMPLES, rank()).stream()
                .findFirst()
                .map(recipe -> new Advice(recipe, recipes.frugalTransformation(recipe, rank()), bounded(recipe)));
        this.leastTime = recipes.ranked(Goal.TIME, rank()).stream()
                .findFirst()
                .map(recipe -> new Advice(recipe, Optional.empty(), bounded(recipe)));
    }

    private List<DegreeStep> bounded(Recipes.Recipe recipe) {
        return recipe.steps().stream().map(step -> step.atLeast(dimension)).toList();
    }

    /** Returns the link's number of indices. */
    public int rank() {
        return link.link().rank();
    }

    /** Returns the spectrum for algorithms that may transform the label. */
    public LinkSpectrum spectrum() {
        return spectrum;
    }

    /** Returns the spectrum for correlation queries. */
    public LinkSpectrum correlationSpectrum() {
        return correlationSpectrum;
    }

    /** Returns the generative exponents; none unless the inputs are Gaussian. */
    public Leaps generative() {
        return generative;
    }

    /** Returns the information exponents; none unless the inputs are Gaussian. */
    public Leaps information() {
        return information;
    }

    /** Returns what needs the fewest samples, if some degrees reveal every direction. */
    public Optional<Advice> fewestSamples() {
        return fewestSamples;
    }

    /** Returns what needs the least time, if some degrees reveal every direction. */
    public Optional<Advice> leastTime() {
        return leastTime;
    }

    /** Returns a bound on the squared norm, less 1, of the likelihood ratio's part of low degree. */
    public double lowDegreeBound(double samples, int polynomialDegree) {
        double ratio = samples / (2 * undetectableSamples(polynomialDegree));
        return IntStream.rangeClosed(1, polynomialDegree)
                .mapToDouble(s -> Math.pow(ratio, s))
                .sum();
    }

    /** Returns the samples up to which each term of that bound is half the one before, which keeps it under 1; or NaN. */
    public double undetectableSamples(int polynomialDegree) {
        if (polynomialDegree < 1 || polynomialDegree > 1000) {
            throw new BadInputException(
                    "the degree of the polynomials must be from 1 to 1000, not " + polynomialDegree);
        }
        double p = power();
        return polynomialDegree > highestLowDegree()
                ? Double.NaN
                : spectrum.samples(spectrum.sampleOptimalDegree())
                        / (2 * Math.pow(polynomialDegree, p / 2 - 1) * Math.E * (p + 1));
    }

    /** Returns the least {@code p} with {@code M* <= d^(p/2)}. */
    private double power() {
        return Math.max(
                1, Math.ceil(2 * Math.log(spectrum.samples(spectrum.sampleOptimalDegree())) / Math.log(dimension)));
    }

    /** Returns the highest degree of the polynomials for which that bound holds: {@code d^(2 / (p + 4))}, with its unknown constant taken as 1. */
    public int highestLowDegree() {
        return (int) (Math.pow(dimension, 2 / (power() + 4)) + 1e-9);
    }

    /** Returns what the planner could not settle. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(link.warnings());
        String rivals = degrees()
                .filter(l -> spectrum.energy(l) == 0
                        && Goal.TIME.cost(dimension, l, spectrum.resolution(l)) < spectrum.queryBound())
                .mapToObj(Integer::toString)
                .collect(joining(", "));
        if (!rivals.isEmpty()) {
            warnings.add("a signal too weak to resolve could lower the bounds, at degree " + rivals);
        }
        if (spectrum.highestDegree() < Unfolding.MAX_DEGREE) {
            warnings.add(
                    "with " + rank() + " indices, degrees above " + spectrum.highestDegree() + " were not computed");
        }
        if (fewestSamples.isEmpty()) {
            warnings.add(
                    "no sequence of degrees reveals all " + rank() + " directions, so no estimator is recommended");
        }
        return List.copyOf(warnings);
    }

    private IntStream degrees() {
        return IntStream.rangeClosed(1, spectrum.highestDegree());
    }

    /** Computes what message passing reaches, where it can run. */
    public Optional<Thresholds> messagePassing() {
        return link.stateEvolution()
                .map(evolution -> new Thresholds(
                        link.generativeExponent().orElseThrow() == 1 ? 0 : evolution.weakRecovery(),
                        evolution.curve(),
                        evolution.directions()));
    }
}
