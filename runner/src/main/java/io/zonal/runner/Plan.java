package io.zonal.runner;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Spec;
import io.zonal.planner.Analysis;
import io.zonal.planner.Goal;
import io.zonal.planner.Leaps;
import io.zonal.planner.Recipes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** How hard a link is to learn, and which estimators to use. */
public final class Plan {
    private final Analysis link;
    private final int dimension;
    private final int rank;
    private final boolean exact;
    private final List<String> roughness;
    private final Spectrum spectrum;
    private final Spectrum correlationSpectrum;
    private final Leaps generative;
    private final Leaps information;
    private final Optional<Recommendation> fewestSamples;
    private final Optional<Recommendation> leastTime;

    /** The options of a fit that the planner recommends. */
    public static final class Recommendation {
        private final String estimator;
        private final Optional<String> transformation;

        private Recommendation(Recipes.Recipe recipe, Optional<Spec> transformation) {
            this.estimator = recipe.toString();
            this.transformation = transformation.map(Spec::toString);
        }

        /** Returns the spec of an estimator or a chain. */
        public String estimator() {
            return estimator;
        }

        /** Returns the spec of a transformation, unless the default is best. */
        public Optional<String> transformation() {
            return transformation;
        }
    }

    Plan(Analysis analysis, int dimension, Catalogue catalogue) {
        this.link = analysis;
        this.dimension = dimension;
        this.rank = analysis.link().rank();
        this.exact = analysis.isExact();
        this.roughness = analysis.warnings();
        this.spectrum = new Spectrum(dimension, analysis.spectrum());
        if (!spectrum.hasSignal()) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "the planner finds no signal in this link up to degree %d: the label ignores the indices, or every energy is under %.1g",
                    spectrum.highestDegree(),
                    degrees().mapToDouble(spectrum::resolution).max().orElseThrow()));
        }
        this.correlationSpectrum = new Spectrum(dimension, analysis.correlationSpectrum());
        Leaps none = new Leaps(OptionalInt.empty(), OptionalInt.empty());
        this.generative = analysis.inputs().isGaussian() ? analysis.generativeLeaps() : none;
        this.information = analysis.inputs().isGaussian() ? analysis.informationLeaps() : none;
        Recipes recipes = new Recipes(analysis, dimension, catalogue);
        this.fewestSamples = recipes.ranked(Goal.SAMPLES, rank).stream()
                .findFirst()
                .map(recipe -> new Recommendation(recipe, recipes.frugalTransformation(recipe, rank)));
        this.leastTime = recipes.ranked(Goal.TIME, rank).stream()
                .findFirst()
                .map(recipe -> new Recommendation(recipe, Optional.empty()));
    }

    /** Returns the link's number of indices. With several, the bounds are for finding the first direction. */
    public int rank() {
        return rank;
    }

    /** Returns the link as an estimator is given it, for the tests of a plugin that needs one. */
    public KnownLink link() {
        return link;
    }

    /** Returns whether the energies come from quadrature, and not from Monte Carlo. */
    public boolean isExact() {
        return exact;
    }

    /** Returns the energies and bounds for algorithms that may transform the label. */
    public Spectrum spectrum() {
        return spectrum;
    }

    /** Returns those for algorithms that only correlate the label with functions of the inputs (CSQ). */
    public Spectrum correlationSpectrum() {
        return correlationSpectrum;
    }

    /** Returns the lowest Hermite degree that some function of the label correlates with, for Gaussian inputs. */
    public OptionalInt generativeExponent() {
        return generative.first();
    }

    /** Returns the lowest Hermite degree that the label itself correlates with, for Gaussian inputs. */
    public OptionalInt informationExponent() {
        return information.first();
    }

    /** Returns the highest generative exponent met while finding all directions, each given the earlier ones. */
    public OptionalInt leapGenerativeExponent() {
        return generative.highest();
    }

    /** Returns the same for the information exponent. */
    public OptionalInt leapInformationExponent() {
        return information.highest();
    }

    /** Returns what needs the fewest samples, if one degree reveals every direction. */
    public Optional<Recommendation> fewestSamples() {
        return fewestSamples;
    }

    /** Returns what needs the least time, if one degree reveals every direction. */
    public Optional<Recommendation> leastTime() {
        return leastTime;
    }

    /**
     * Returns the bound {@code sum_{s=1..D} (m D^(p/2-1) e (p+1) / M*)^s} on the squared norm, less 1, of the likelihood
     * ratio's part of degree up to {@code D}. Here {@code p} is the least whole number with {@code M* <= d^(p/2)}.
     */
    public double lowDegreeBound(double samples, int polynomialDegree) {
        double ratio = samples / (2 * undetectableSamples(polynomialDegree));
        return IntStream.rangeClosed(1, polynomialDegree)
                .mapToDouble(s -> Math.pow(ratio, s))
                .sum();
    }

    /** Returns the samples up to which each term of that bound is half the one before, which keeps it under 1. */
    public double undetectableSamples(int polynomialDegree) {
        if (polynomialDegree < 1 || polynomialDegree > 1000) {
            throw new BadInputException(
                    "the degree of the polynomials must be from 1 to 1000, not " + polynomialDegree);
        }
        double samples = spectrum.samples(spectrum.sampleOptimalDegree());
        double p = Math.max(1, Math.ceil(2 * Math.log(samples) / Math.log(dimension)));
        return samples / (2 * Math.pow(polynomialDegree, p / 2 - 1) * Math.E * (p + 1));
    }

    /** Returns what the planner could not settle. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(roughness);
        String rivals = degrees()
                .filter(l -> spectrum.energy(l) == 0
                        && Goal.TIME.cost(dimension, l, spectrum.resolution(l)) < spectrum.queryBound())
                .mapToObj(Integer::toString)
                .collect(joining(", "));
        if (!rivals.isEmpty()) {
            warnings.add("a signal too weak to resolve could lower the bounds, at degree " + rivals);
        }
        if (spectrum.highestDegree() < Unfolding.MAX_DEGREE) {
            warnings.add("with " + rank + " indices, degrees above " + spectrum.highestDegree() + " were not computed");
        }
        if (fewestSamples.isEmpty()) {
            warnings.add("no one degree reveals all " + rank + " directions, so no estimator is recommended");
        }
        return List.copyOf(warnings);
    }

    private IntStream degrees() {
        return IntStream.rangeClosed(1, spectrum.highestDegree());
    }

    /** Computes what message passing reaches, for Gaussian inputs, a generative exponent of 1 or 2, and a rank up to 4. */
    public Optional<MessagePassingLimits> messagePassing() {
        return link.stateEvolution()
                .map(evolution -> new MessagePassingLimits(
                        link.generativeExponent().orElseThrow() == 1 ? 0 : evolution.weakRecovery(),
                        evolution.curve()));
    }
}
