package io.zonal.simulation.sweep;

import java.util.List;
import java.util.function.Consumer;

/** Whatever carries out the runs of a sweep. */
@FunctionalInterface
public interface Workers {
    /** Returns when each outcome has been handed to a listener, on the calling thread. */
    void run(List<Run> runs, Consumer<Outcome> listener);
}
