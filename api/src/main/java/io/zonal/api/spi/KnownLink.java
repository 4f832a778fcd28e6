package io.zonal.api.spi;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** A link that the user named, expanded by the planner for the dimension of the problem. Only the host implements it. */
public interface KnownLink {
    /** Returns the link. */
    Link link();

    /** Returns the law of the inputs. */
    InputLaw inputs();

    /**
     * Returns the energy of a harmonic degree along each direction that it reveals, the largest first. It is empty if
     * the planner finds no signal there.
     */
    List<Double> energies(int degree);

    /** Returns {@code xi_l(y, r) = E[Q_l(w . z) | y, r]}, for a degree from 1 to 12. */
    Coefficient harmonic(int degree);

    /** Returns the best approximation of {@code xi_l(y, r)} that is linear in {@code y}. */
    Coefficient correlation(int degree);

    /** Returns {@code zeta_k(y) = E[He_k(g) | y]} for Gaussian indices, with the radius held at {@code sqrt(d)}. */
    Coefficient hermite(int degree);

    /** Returns the lowest degree at which {@link #hermite} has energy. */
    OptionalInt generativeExponent();

    /** Returns what has been worked out from this link as a value of some class, and works it out the first time. */
    default <T> T remembered(Class<T> type, Supplier<T> compute) {
        return compute.get();
    }
}
