package io.zonal.links;

import io.zonal.api.spi.LabelLaw;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** The laws of the label that the built-in links have. */
final class Laws {
    private Laws() {}

    /** A Gaussian, or with no deviation a single value. */
    record Normal(double mean, double deviation) implements LabelLaw {
        @Override
        public double cumulative(double value) {
            if (deviation == 0) {
                return value >= mean ? 1 : 0;
            }
            return Erfc.value((mean - value) / (deviation * Math.sqrt(2))) / 2;
        }

        @Override
        public double variance() {
            return deviation * deviation;
        }
    }

    record Poisson(double mean) implements LabelLaw {
        @Override
        public double cumulative(double value) {
            return value < 0 ? 0 : RegularizedGamma.Q.value(Math.floor(value) + 1, mean);
        }

        @Override
        public double variance() {
            return mean;
        }
    }

    /** The second law with some chance, and otherwise the first. */
    record Mixed(LabelLaw first, LabelLaw second, double chance) implements LabelLaw {
        @Override
        public double cumulative(double value) {
            return mix(first.cumulative(value), second.cumulative(value));
        }

        @Override
        public double mean() {
            return mix(first.mean(), second.mean());
        }

        @Override
        public double variance() {
            double gap = first.mean() - second.mean();
            return mix(first.variance(), second.variance()) + chance * (1 - chance) * gap * gap;
        }

        private double mix(double ofFirst, double ofSecond) {
            return ofFirst + chance * (ofSecond - ofFirst);
        }
    }
}
