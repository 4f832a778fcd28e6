package example;

import io.zonal.api.data.Table;
import io.zonal.runner.Model;
import io.zonal.runner.Zonal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;

/** Learns y = (x1 - x2)^2 from six predictors, predicts one row, and saves the model. */
public final class Embedding {
    private Embedding() {}

    public static void main(String[] args) throws IOException {
        Random random = new Random(1);
        double[][] x = Stream.generate(() -> random.doubles(6, -2, 2).toArray())
                .limit(500)
                .toArray(double[][]::new);
        double[] y = Arrays.stream(x)
                .mapToDouble(row -> Math.pow(row[0] - row[1], 2))
                .toArray();

        try (Zonal zonal = Zonal.create()) {
            Model model = zonal.fit(Table.of(x, y)).model();
            double prediction = model.predict(new double[] {1, -1, 0, 0, 0, 0});
            model.save(Path.of("model.json"));
            System.out.println(model.rank() + " " + Math.round(prediction) + " " + zonal.backend());
        }
    }
}
