package io.zonal.planner;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.spi.InputLaw;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * Plans all directions of a link, step by step. Each step takes the cheapest harmonic degree, given the indices of those before. As
 * knowing more indices never makes a later step harder, that keeps the hardest step as easy as it can be. The steps do not use the radius.
 */
final class DegreeSequences {
    /** A direction with less than this share of the strongest one's energy is left to a later step. */
    private static final double WEAKEST = 0.5;

    /** Bounds within this factor differ only by sampling. */
    private static final double SAME = 1.1;

    private final Integrator integrator;
    private final InputLaw inputs;

    /** The choices after some steps, which both goals may ask for. */
    private final Map<List<DegreeStep>, List<Choice>> choices = new HashMap<>();

    private record Choice(DegreeStep step, Subspace directions) {}

    DegreeSequences(Integrator integrator, InputLaw inputs, Expansion unturned) {
        this.integrator = integrator;
        this.inputs = inputs;
        Expansion first = unturned.withRadiusHidden();
        choices.put(List.of(), choices(first, 0, degree -> 1));
    }

    /** Returns no steps if some direction stays hidden. */
    synchronized List<DegreeStep> cheapest(Goal goal) {
        List<DegreeStep> greedy = follow(Comparator.comparingDouble(step -> goal.cost(List.of(step))));
        if (goal == Goal.TIME || greedy.size() < 2) {
            return greedy;
        }
        // The hardest step sets the rows, so the others may as well take the quickest degree that those rows allow.
        double rows = goal.cost(greedy);
        List<DegreeStep> quicker =
                follow(Comparator.comparingDouble((DegreeStep step) -> Math.max(SAME * rows, step.samples()))
                        .thenComparingDouble(DegreeStep::queries));
        return !quicker.isEmpty() && goal.cost(quicker) <= SAME * rows ? quicker : greedy;
    }

    /** Takes the first step in some order, again and again. */
    private List<DegreeStep> follow(Comparator<DegreeStep> order) {
        int rank = integrator.link().rank();
        List<DegreeStep> steps = new ArrayList<>();
        Matrix axes = Matrix.identity(rank);
        for (int known = 0; known < rank; ) {
            Optional<Choice> next = after(steps, axes).stream().min(Comparator.comparing(Choice::step, order));
            if (next.isEmpty()) {
                return List.of();
            }
            steps.add(next.get().step);
            axes = Leaps.turn(known, next.get().directions).times(axes);
            known += next.get().step.directions();
        }
        return List.copyOf(steps);
    }

    /** The whole expansion shows which degrees reveal what, but overstates how much once some indices are known. */
    private List<Choice> after(List<DegreeStep> steps, Matrix axes) {
        return choices.computeIfAbsent(List.copyOf(steps), any -> {
            int known = steps.stream().mapToInt(DegreeStep::directions).sum();
            Expansion whole = integrator.harmonic(inputs, axes).withRadiusHidden();
            Expansion given = integrator.given(inputs, axes, known, whole);
            return choices(whole, known, degree -> {
                Energy energy = given.energy(Queries.ANY, degree, 0);
                return Math.min(
                        1,
                        Math.max(energy.value(), energy.standardError())
                                / whole.energy(Queries.ANY, degree, known).value());
            });
        });
    }

    private List<Choice> choices(Expansion expansion, int known, IntToDoubleFunction share) {
        return Leaps.degrees(expansion, Queries.ANY, known)
                .mapToObj(degree -> {
                    double kept = share.applyAsDouble(degree);
                    Expansion.Revealed shown = expansion.directions(Queries.ANY, degree, known);
                    List<Double> energies = shown.energies().stream()
                            .filter(energy ->
                                    energy >= WEAKEST * shown.energies().get(0))
                            .map(energy -> kept * energy)
                            .toList();
                    return new Choice(
                            DegreeStep.of(degree, Math.max(2, integrator.dimension() - known), energies, false),
                            Subspace.spanning(shown.directions().basis().firstRows(energies.size())));
                })
                .toList();
    }
}
