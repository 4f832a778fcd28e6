package io.zonal.runner;

import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Spec;
import io.zonal.planner.Analysis;
import io.zonal.planner.Hardness;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** How hard a link is to learn, and which estimators to use. */
public final class Plan {
    private final Analysis link;
    private final Hardness hardness;
    private final int dimension;
    private final Spectrum spectrum;
    private final Spectrum correlationSpectrum;
    private final Optional<Recommendation> fewestSamples;
    private final Optional<Recommendation> leastTime;

    /** One step towards all directions: the degree that it works at, how many it adds, and its bounds on rows and time, up to constants. */
    public record Leap(int degree, int directions, double sampleBound, double queryBound) {}

    /** The options of a fit that the planner recommends. */
    public static final class Recommendation {
        private final String estimator;
        private final Optional<String> transformation;
        private final List<Leap> leaps;

        private Recommendation(Hardness.Advice advice) {
            this.estimator = advice.recipe().toString();
            this.transformation = advice.transformation().map(Spec::toString);
            this.leaps = advice.steps().stream()
                    .map(step -> new Leap(step.degree(), step.directions(), step.samples(), step.queries()))
                    .toList();
        }

        /** Returns its steps. Each knows the indices of those before. */
        public List<Leap> leaps() {
            return leaps;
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
        this.hardness = new Hardness(analysis, dimension, catalogue);
        this.spectrum = new Spectrum(hardness.spectrum());
        this.correlationSpectrum = new Spectrum(hardness.correlationSpectrum());
        this.fewestSamples = hardness.fewestSamples().map(Recommendation::new);
        this.leastTime = hardness.leastTime().map(Recommendation::new);
    }

    /** Returns the link's number of indices. With several, the bounds of a spectrum are for finding the first direction. */
    public int rank() {
        return hardness.rank();
    }

    /** Returns the link as an estimator is given it, for the tests of a plugin that needs one. */
    public KnownLink link() {
        return link;
    }

    /** Returns whether the energies come from quadrature, and not from Monte Carlo. */
    public boolean isExact() {
        return link.isExact();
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
        return hardness.generative().first();
    }

    /** Returns the lowest Hermite degree that the label itself correlates with, for Gaussian inputs. */
    public OptionalInt informationExponent() {
        return hardness.information().first();
    }

    /** Returns the highest generative exponent met while finding all directions, each given the earlier ones. */
    public OptionalInt leapGenerativeExponent() {
        return hardness.generative().highest();
    }

    /** Returns the same for the information exponent. */
    public OptionalInt leapInformationExponent() {
        return hardness.information().highest();
    }

    /** Returns what needs the fewest samples, if some degrees reveal every direction. */
    public Optional<Recommendation> fewestSamples() {
        return fewestSamples;
    }

    /** Returns what needs the least time, if some degrees reveal every direction. */
    public Optional<Recommendation> leastTime() {
        return leastTime;
    }

    /**
     * Returns the bound {@code sum_{s=1..D} (m D^(p/2-1) e (p+1) / M*)^s} on the squared norm, less 1, of the likelihood
     * ratio's part of degree up to {@code D}. Here {@code p} is the least whole number with {@code M* <= d^(p/2)}. It is NaN above the {@link #highestLowDegree}. */
    public double lowDegreeBound(double samples, int polynomialDegree) {
        return hardness.lowDegreeBound(samples, polynomialDegree);
    }

    /** Returns the samples up to which each term of that bound is half the one before, which keeps it under 1. */
    public double undetectableSamples(int polynomialDegree) {
        return hardness.undetectableSamples(polynomialDegree);
    }

    /** Returns what the planner could not settle. */
    public List<String> warnings() {
        return hardness.warnings();
    }

    /** Computes what message passing reaches, for Gaussian inputs, a generative exponent of 1 or 2, and a rank up to 4. */
    public Optional<MessagePassingLimits> messagePassing() {
        return hardness.messagePassing()
                .map(found -> new MessagePassingLimits(found.weakRecovery(), found.curve(), found.directions()));
    }

    /** Returns the highest degree of the polynomials for which the low-degree bound holds. */
    public int highestLowDegree() {
        return hardness.highestLowDegree();
    }

    /** Computes what the best estimator reaches, whatever its time, for one index on Gaussian inputs. */
    public Optional<RecoveryCurve> informationTheoretic() {
        return link.singleIndexLimits().map(limits -> new RecoveryCurve(limits.informationTheoretic()));
    }

    /** Computes what the best spectral method of degree 2 reaches, for such an index that shows at that degree. */
    public Optional<RecoveryCurve> spectral() {
        return link.singleIndexLimits()
                .filter(any -> link.hermite(2).energy() > 0)
                .map(limits -> new RecoveryCurve(limits.spectral()));
    }

    /**
     * Returns {@code c} such that, for many rows {@code m}, no estimator of such an index has a mean squared error under {@code c / m}. It is the
     * dimension, less 1, over the label's Fisher information. There is none for a label without noise, or with a jump.
     */
    public OptionalDouble errorBound() {
        return link.singleIndexLimits().stream()
                .flatMapToDouble(limits -> limits.information().stream())
                .map(information -> (dimension - 1) / information)
                .findFirst();
    }
}
