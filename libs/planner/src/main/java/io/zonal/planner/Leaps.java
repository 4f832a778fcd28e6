package io.zonal.planner;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The exponents of a link on Gaussian inputs. Directions come in rounds: each takes the lowest degree that has energy
 * once the directions of earlier rounds are known.
 *
 * @param first the degree of the first round: the exponent
 * @param highest the highest degree of any round, if the rounds reach every direction: the leap exponent
 * @param upToDegreeTwo the directions, among the indices, of the rounds before any of degree 3 or more
 */
public record Leaps(OptionalInt first, OptionalInt highest, Matrix upToDegreeTwo) {
    /** Known directions are estimates, and leak up to this share of their gradient's energy into the others. */
    private static final double LEAK = 5e-4;

    static Leaps of(Integrator integrator, Expansion unturned, Queries queries) {
        int rank = unturned.basis().rank();
        Matrix axes = Matrix.identity(rank);
        List<Integer> degrees = new ArrayList<>();
        int known = 0;
        int easy = 0;
        while (known < rank) {
            Expansion expansion = known == 0 ? unturned : integrator.hermite(axes);
            OptionalInt degree = lowestDegree(expansion, queries, known);
            if (degree.isEmpty()) {
                break;
            }
            degrees.add(degree.getAsInt());
            Subspace found =
                    expansion.directions(queries, degree.getAsInt(), known).directions();
            axes = turn(known, found).times(axes);
            known += found.rank();
            easy = Collections.max(degrees) <= 2 ? known : easy;
        }
        return new Leaps(
                degrees.stream().mapToInt(k -> k).findFirst(),
                known < rank
                        ? OptionalInt.empty()
                        : degrees.stream().mapToInt(k -> k).max(),
                axes.firstRows(easy));
    }

    static OptionalInt lowestDegree(Expansion expansion, Queries queries, int known) {
        return degrees(expansion, queries, known).findFirst();
    }

    /** Returns the degrees that have energy beside some known directions, in ascending order. */
    static IntStream degrees(Expansion expansion, Queries queries, int known) {
        Basis basis = expansion.basis();
        double leak = LEAK
                * Arrays.stream(basis.ofDegree(0, known))
                        .mapToDouble(f -> basis.degree(f, 0) * expansion.product(queries, f, f))
                        .sum();
        return IntStream.rangeClosed(1, basis.highestDegree())
                .filter(degree -> expansion.energy(queries, degree, known).resolved() > Math.max(0, leak));
    }

    /** The rotation that keeps the known axes, and puts the new directions next. */
    static Matrix turn(int known, Subspace found) {
        Matrix rest = found.complement().basis();
        int size = known + found.dimension();
        return Matrix.of(size, size, (i, j) -> {
            if (i < known || j < known) {
                return i == j ? 1 : 0;
            }
            int row = i - known;
            return row < found.rank() ? found.basis().get(row, j - known) : rest.get(row - found.rank(), j - known);
        });
    }
}
