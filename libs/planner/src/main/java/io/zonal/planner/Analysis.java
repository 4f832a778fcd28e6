package io.zonal.planner;

import com.google.common.base.Suppliers;
import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Coefficient;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Link;
import io.zonal.toolkit.labels.Channel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What the planner knows of one link, input law and dimension. Each part is computed when it is first asked for. */
public final class Analysis implements KnownLink {
    private final Integrator integrator;
    private final InputLaw inputs;
    private final Supplier<Expansion> harmonic;
    private final Supplier<Expansion> hermite;
    private final Supplier<List<Energy>> spectrum;
    private final Supplier<DegreeSequences> sequences;
    private final Supplier<Leaps> generative;
    private final Map<Class<?>, Supplier<?>> remembered = new ConcurrentHashMap<>();
    private final Map<Integer, List<Double>> energiesByDegree = new ConcurrentHashMap<>();

    /** Takes a spherical input law. */
    public Analysis(Link link, InputLaw inputs, int dimension, Core core, long seed) {
        if (dimension <= link.rank()) {
            throw new BadInputException(
                    "the planner needs a dimension above the link's " + link.rank() + " indices, not " + dimension);
        }
        this.integrator = new Integrator(link.inDimension(dimension), dimension, core, seed);
        this.inputs = inputs;
        this.harmonic = Suppliers.memoize(() -> integrator.harmonic(inputs, Matrix.identity(link.rank())));
        this.sequences = Suppliers.memoize(() -> new DegreeSequences(integrator, inputs, harmonic.get()));
        this.generative = Suppliers.memoize(this::findGenerativeLeaps);
        this.spectrum = Suppliers.memoize(() -> spectrum(Queries.ANY));
        this.hermite = Suppliers.memoize(() -> integrator.hermite(Matrix.identity(link.rank())));
    }

    @Override
    public Link link() {
        return integrator.link();
    }

    @Override
    public InputLaw inputs() {
        return inputs;
    }

    @Override
    public List<Double> energies(int degree) {
        if (degree > spectrum().size() || !spectrum().get(degree - 1).isResolved()) {
            return List.of();
        }
        return energiesByDegree.computeIfAbsent(
                degree, l -> harmonic.get().directions(Queries.ANY, l, 0).energies());
    }

    @Override
    public Coefficient harmonic(int degree) {
        return new TabulatedCoefficient(harmonic.get(), Queries.ANY, degree);
    }

    @Override
    public Coefficient correlation(int degree) {
        return new TabulatedCoefficient(harmonic.get(), Queries.CORRELATION, degree);
    }

    @Override
    public Coefficient hermite(int degree) {
        return new TabulatedCoefficient(hermite.get(), Queries.ANY, degree);
    }

    @Override
    public OptionalInt generativeExponent() {
        return Leaps.lowestDegree(hermite.get(), Queries.ANY, 0);
    }

    @Override
    public <T> T remembered(Class<T> type, Supplier<T> compute) {
        return type.cast(remembered
                .computeIfAbsent(type, any -> Suppliers.memoize(compute::get))
                .get());
    }

    /** Returns what makes the expansion rough. */
    public List<String> warnings() {
        return harmonic.get().outrunsShells()
                ? List.of(
                        "the link changes faster with the radius than the planner follows, so its energies and transformations are rough")
                : List.of();
    }

    /** Returns whether the energies come from quadrature. */
    public boolean isExact() {
        return harmonic.get().isExact();
    }

    /** Returns the energies from degree 1 up. */
    public List<Energy> spectrum() {
        return spectrum.get();
    }

    /** Returns the energies that correlation queries reach, from degree 1 up. */
    public List<Energy> correlationSpectrum() {
        return spectrum(Queries.CORRELATION);
    }

    /** Returns the generative exponent and its leap version. */
    public Leaps generativeLeaps() {
        return generative.get();
    }

    private Leaps findGenerativeLeaps() {
        return Leaps.of(integrator, hermite.get(), Queries.ANY);
    }

    /** Returns the cheapest steps that find all directions, each given those before; none if no steps do. */
    List<DegreeStep> steps(Goal goal) {
        return sequences.get().cheapest(goal);
    }

    /** Returns the information exponent and its leap version. */
    public Leaps informationLeaps() {
        return Leaps.of(integrator, hermite.get(), Queries.CORRELATION);
    }

    private List<Energy> spectrum(Queries queries) {
        Expansion expansion = harmonic.get();
        return IntStream.rangeClosed(1, expansion.basis().highestDegree())
                .mapToObj(degree -> expansion.energy(queries, degree, 0))
                .toList();
    }

    /** Returns the state evolution of message passing, where that can run. */
    public Optional<StateEvolution> stateEvolution() {
        return inputs.isGaussian()
                        && link().rank() <= Channel.HIGHEST_RANK
                        && generativeExponent().orElse(Integer.MAX_VALUE) <= 2
                ? Optional.of(new StateEvolution(
                        Channel.of(this, integrator.dimension()),
                        generativeLeaps().upToDegreeTwo(),
                        integrator.core()))
                : Optional.empty();
    }

    /** Returns the limits of one index on Gaussian inputs. */
    public Optional<SingleIndexLimits> singleIndexLimits() {
        return inputs.isGaussian() && link().rank() == 1
                ? Optional.of(new SingleIndexLimits(
                        link(),
                        Channel.of(this, integrator.dimension()),
                        generativeExponent().orElse(0) == 1,
                        integrator.dimension(),
                        integrator.core()))
                : Optional.empty();
    }
}
