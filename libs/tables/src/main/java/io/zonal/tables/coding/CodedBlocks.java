package io.zonal.tables.coding;

import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Lazy views of stored rows, which take no more memory than one block. */
final class CodedBlocks {
    private CodedBlocks() {}

    /** Leaves out each row that has a gap in any of some columns. */
    static Blocks<RawBlock> complete(Blocks<RawBlock> blocks, int[] columns) {
        return where(blocks, (block, row) -> Arrays.stream(columns).noneMatch(j -> Double.isNaN(block.column(j)[row])));
    }

    /** A test of one row, on any machine. */
    @FunctionalInterface
    interface RowTest extends Serializable {
        boolean holds(RawBlock block, int row);
    }

    static long count(Blocks<RawBlock> blocks) {
        return (long) blocks.accumulate(Reducer.summing(1, (sum, block, kernels) -> sum[0] += block.rows()))[0];
    }

    static Blocks<RawBlock> where(Blocks<RawBlock> blocks, RowTest test) {
        return blocks.map((block, kernels) -> {
            BitSet kept = new BitSet();
            IntStream.range(0, block.rows())
                    .filter(row -> test.holds(block, row))
                    .forEach(kept::set);
            if (kept.cardinality() == block.rows()) {
                return block;
            }
            UnaryOperator<double[]> select =
                    values -> kept.stream().mapToDouble(r -> values[r]).toArray();
            return new RawBlock(
                            IntStream.range(0, block.dimension())
                                    .mapToObj(block::column)
                                    .map(select)
                                    .toArray(double[][]::new),
                            select.apply(block.labels()))
                    .withTags(block.tags().select(kept.stream().toArray()));
        });
    }

    /**
     * Turns stored codes into the values of a coding.
     *
     * @param slots for each predictor, and last for the target, the position that each stored code now has; none for numbers
     */
    static Blocks<RawBlock> values(Blocks<RawBlock> blocks, int[][] slots) {
        if (Arrays.stream(slots).allMatch(moves -> moves.length == 0)) {
            return blocks;
        }
        return blocks.map((block, kernels) -> {
            double[][] values = new double[block.dimension()][];
            Arrays.setAll(values, j -> moved(block.column(j), slots[j]));
            return new RawBlock(values, moved(block.labels(), slots[block.dimension()])).withTags(block.tags());
        });
    }

    /** Returns what turns the values of a block into inputs. */
    static Blocks.Mapping<RawBlock, RawBlock> toInputs(Coding coding) {
        return (block, kernels) -> {
            double[][] inputs = new double[coding.width()][];
            for (int j = 0; j < block.dimension(); j++) {
                ColumnCoding column = coding.columns().get(j);
                for (int k = 0; k < column.width(); k++) {
                    inputs[coding.start(j) + k] = isInput(column) ? block.column(j) : input(column, block.column(j), k);
                }
            }
            return new RawBlock(inputs, block.labels()).withTags(block.tags());
        };
    }

    /** Rows that are their own inputs are left as they are, so that a stream remains one. */
    static Blocks<RawBlock> inputs(Blocks<RawBlock> values, long rows, Coding coding) {
        return coding.columns().stream().allMatch(CodedBlocks::isInput)
                        && values.rows().isPresent()
                ? values
                : new Counted<>(values.map(toInputs(coding)), rows);
    }

    private static boolean isInput(ColumnCoding column) {
        return column instanceof NumberCoding number && number.gaps() == 0 && number.width() == 1;
    }

    static Blocks<RawBlock> retagged(Blocks<RawBlock> blocks, CodedTable.Tagging change) {
        return blocks.map((block, kernels) -> block.withTags(change.apply(block.tags())));
    }

    private static double[] moved(double[] codes, int[] slots) {
        return slots.length == 0
                ? codes
                : Arrays.stream(codes)
                        .map(code -> Double.isNaN(code) ? code : slots[(int) code])
                        .toArray();
    }

    private static double[] input(ColumnCoding column, double[] values, int index) {
        double[] input = new double[values.length];
        for (int r = 0; r < input.length; r++) {
            input[r] = column.input(values[r], index);
        }
        return input;
    }

    /** Blocks whose number of rows is known, which saves a pass. */
    private record Counted<B>(Blocks<B> blocks, long count) implements Blocks<B> {
        @Override
        public <A extends Serializable> A accumulate(Reducer<B, A> reducer) {
            return blocks.accumulate(reducer);
        }

        @Override
        public <C> Blocks<C> map(Mapping<B, C> mapping) {
            return blocks.map(mapping);
        }

        @Override
        public Blocks<B> cached() {
            return new Counted<>(blocks.cached(), count);
        }

        @Override
        public OptionalLong rows() {
            return OptionalLong.of(count);
        }

        @Override
        public boolean isRemote() {
            return blocks.isRemote();
        }
    }
}
