package io.zonal.tables.scaling;

import io.zonal.api.Matrix;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds inputs that are constant but for the rounding of the arithmetic that made them. */
final class RoundingNoise {
    /** Some hundreds of units in the last place of a double. No measurement has so many digits. */
    private static final double DOUBLE_NOISE = 1e-13;

    /** A few units in the last place of a float. A measurement may vary as little, but then takes many values. */
    private static final double FLOAT_NOISE = 3e-7;

    private static final int FEW_VALUES = 4;

    /** What is left of a difference that should be 0 is below this, and has only its few leading bits set. */
    private static final double RESIDUE = 1e-11;

    private static final int RESIDUE_BITS = 12;

    private RoundingNoise() {}

    /** Takes a row of means and one of standard deviations. It reads the rows only if some input is in doubt. */
    static Set<Integer> find(Matrix each, Blocks<RawBlock> rows) {
        IntPredicate varies = j -> each.get(1, j) > 0;
        IntToDoubleFunction relative = j -> each.get(1, j) / Math.abs(each.get(0, j));
        List<Integer> doubtful = IntStream.range(0, each.columns())
                .filter(varies.and(j -> relative.applyAsDouble(j) < FLOAT_NOISE || each.get(1, j) < RESIDUE))
                .boxed()
                .toList();
        if (doubtful.isEmpty()) {
            return Set.of();
        }
        Values[] values = rows.accumulate(new Inspection(doubtful));
        return IntStream.range(0, values.length)
                .filter(k -> {
                    double size = relative.applyAsDouble(doubtful.get(k));
                    return size < DOUBLE_NOISE
                            || values[k].areResidues
                            || (size < FLOAT_NOISE && values[k].areFewFractions());
                })
                .mapToObj(doubtful::get)
                .collect(Collectors.toSet());
    }

    private static final class Values implements Serializable {
        private static final long serialVersionUID = 1;

        /** Up to one more than a few. */
        private final HashSet<Double> some = new HashSet<>();

        private boolean areResidues = true;

        void add(double value) {
            if (some.size() <= FEW_VALUES) {
                some.add(value);
            }
            areResidues &= Math.abs(value) < RESIDUE
                    && Long.numberOfTrailingZeros(Double.doubleToRawLongBits(value)) >= 52 - RESIDUE_BITS;
        }

        /** Whole numbers are exact, as in a code of 20240101 or 20240102. */
        boolean areFewFractions() {
            return some.size() <= FEW_VALUES && some.stream().anyMatch(value -> value != Math.rint(value));
        }
    }

    private record Inspection(List<Integer> inputs) implements Reducer<RawBlock, Values[]> {
        @Override
        public Values[] start() {
            return inputs.stream().map(input -> new Values()).toArray(Values[]::new);
        }

        @Override
        public void add(Values[] values, RawBlock block, Kernels kernels) {
            for (int k = 0; k < values.length; k++) {
                Arrays.stream(block.column(inputs.get(k))).forEach(values[k]::add);
            }
        }

        @Override
        public void merge(Values[] earlier, Values[] later) {
            for (int k = 0; k < earlier.length; k++) {
                later[k].some.forEach(earlier[k]::add);
                earlier[k].areResidues &= later[k].areResidues;
            }
        }
    }
}
