package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Storage;
import io.zonal.api.data.Table;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Oracle;
import io.zonal.simulation.SimulatedRows;
import java.util.Iterator;
import java.util.List;

/** A table whose rows are drawn from a seed whenever they are read, so it takes no memory. */
public final class Simulation implements Table {
    private final SimulatedRows source;

    Simulation(Link link, InputLaw inputs, int dimension, long rows, long seed) {
        this(new SimulatedRows(link, inputs, dimension, rows, seed));
    }

    private Simulation(SimulatedRows source) {
        this.source = source;
    }

    /** Returns the link as a function of the rows that are shown, with one query for each row. */
    Oracle oracle() {
        return new FunctionOracle(source.function(), rows());
    }

    boolean isSpherical() {
        return source.isSpherical();
    }

    Simulation first(long count) {
        return new Simulation(source.first(count));
    }

    /** Returns the true directions, as orthonormal rows. */
    public Matrix directions() {
        return source.directions();
    }

    /** Returns the number of rows. */
    public long rows() {
        return source.rows();
    }

    @Override
    public List<String> features() {
        return Table.numberedFeatures(directions().columns());
    }

    @Override
    public String target() {
        return "y";
    }

    @Override
    public Blocks<RawBlock> blocks(Storage storage) {
        return storage.stream(rows(), source::block);
    }

    /** Returns the same blocks, in order, for the calling thread. */
    public Iterator<RawBlock> blocksInOrder() {
        return source.blocksInOrder();
    }
}
