package io.zonal.model;

import io.zonal.tables.coding.CodedRow;
import java.util.Optional;

/** What scores a coded row: an {@link IndexModel}, or the model of an older format. */
public interface Forecaster {
    /** Returns the family. */
    ExponentialFamily family();

    /** Returns the mean alone, or the probability of each class. */
    double[] at(CodedRow row);

    /** Returns the indices. */
    double[] indices(CodedRow row);

    /** Returns the size by which the scores of a {@link Calibration} are multiplied, at a row with some mean. */
    double errorSize(CodedRow row, double mean);

    /** Returns the variance that the unknown and far cells of a row add to its log odds. */
    default double doubt(CodedRow row) {
        return 0;
    }

    /** Returns whether a column of the coding moves any of those. */
    boolean reads(int column);

    /** A model with the size of its errors, if those were measured. */
    record OfIndices(IndexModel model, Optional<ErrorScale> scale) implements Forecaster {
        @Override
        public ExponentialFamily family() {
            return model.family();
        }

        @Override
        public double[] at(CodedRow row) {
            return model.at(row.values(), row.offset());
        }

        @Override
        public double[] indices(CodedRow row) {
            return model.indices().at(row.values());
        }

        @Override
        public double errorSize(CodedRow row, double mean) {
            return scale.map(known -> known.at(model, row.values(), mean)).orElse(1.0);
        }

        @Override
        public double doubt(CodedRow row) {
            return scale.map(known -> ErrorScale.variance(known.doubts(), row.values()))
                    .orElse(0.0);
        }

        @Override
        public boolean reads(int column) {
            return model.indices().of(column).isPresent()
                    || scale.filter(known -> known.reads(model, column)).isPresent();
        }
    }
}
