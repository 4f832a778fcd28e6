package io.zonal.planner;
import io.zonal.api.Subspace;
import java.util.Optional;
import io.zonal.api.Matrix;
import java.util.Map;
import java.util.List;
import io.zonal.api.spi.InputLaw;
import java.util.HashMap;
import java.util.Comparator;
import java.util.ArrayList;

/**
 * Plans all directions of a link, step by step. Each step takes the cheapest harmonic degree, given the indices of those before. As
 * knowing more indices never makes a later step harder, that keeps the hardest step as easy as it can be. The steps do not use the radius.
 */
final class DegreeSequences {
    /** A direction with less than this share of the strongest one's energy is left to a later step. */
    private static final double WEAKEST = 0.1;

    private final Integrator integrator;
    private final InputLaw inputs;

    /** The expansion after some steps, which both goals may ask for. */
    private final Map<List<DegreeStep>, Expansion> expansions = new HashMap<>();

    private record Choice(DegreeStep step, Subspace directions) {}

    DegreeSequences(Integrator integrator, InputLaw inputs, Expansion unturned) {
        this.integrator = integrator;
        this.inputs = inputs;
        expansions.put(List.of(), unturned.withRadiusHidden());
    }

    /** Returns no steps if some direction stays hidden. */
    synchronized List<DegreeStep> cheapest(Goal goal) {
        int rank = integrator.link().rank();
        List<DegreeStep> steps = new ArrayList<>();
        Matrix axes = Matrix.identity(rank);
        for (int known = 0; known < rank; ) {
            Optional<Choice> next = cheapest(goal, after(steps, axes), known);
            if (next.isEmpty()) { return List.of(); }
            steps.add(next.get().step);
            axes = Leaps.turn(known, next.get().directions).times(axes);
            known += next.get().step.directions();
        }
        return List.copyOf(steps);
    }

    private Expansion after(List<DegreeStep> steps, Matrix axes) {
        return expansions.computeIfAbsent(List.copyOf(steps), any -> integrator.harmonic(inputs, axes).withRadiusHidden());
    }

    private Optional<Choice> cheapest(Goal goal, Expansion expansion, int known) {
        return Leaps.degrees(expansion, Queries.ANY, known).mapToObj(degree -> {
            Expansion.Revealed shown = expansion.directions(Queries.ANY, degree, known);
            List<Double> energies = shown.energies().stream().filter(energy -> energy >= WEAKEST * shown.energies().get(0)).toList();
            return new Choice(DegreeStep.of(degree, Math.max(2, integrator.dimension() - known), energies, false), Subspace.spanning(shown.directions().basis().firstRows(energies.size())));
        }).min(Comparator.comparingDouble(choice -> goal.cost(List.of(choice.step))));
    }
}
