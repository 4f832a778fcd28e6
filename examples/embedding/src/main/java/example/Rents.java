package example;

import io.zonal.runner.Model;
import io.zonal.runner.Predictions;
import io.zonal.runner.Zonal;
import io.zonal.tables.Columns;
import io.zonal.tables.TrainingData;
import java.util.Random;

/** Learns rents from named columns with text and gaps, and predicts that of a flat in a district that it never saw. */
public final class Rents {
    private static final int ROWS = 300;

    private Rents() {}

    public static void main(String[] args) {
        Random random = new Random(1);
        double[] area = new double[ROWS];
        String[] district = new String[ROWS];
        double[] rent = new double[ROWS];
        for (int i = 0; i < ROWS; i++) {
            double size = random.nextDouble(30, 90);
            area[i] = i % 20 == 0 ? Double.NaN : size;
            district[i] = i % 2 == 0 ? "harbour" : "hills";
            rent[i] = 10 * size + (i % 2 == 0 ? 200 : 0) + 10 * random.nextGaussian();
        }

        try (Zonal zonal = Zonal.create()) {
            Columns flats = Columns.builder()
                    .numbers("area", area)
                    .text("district", district)
                    .numbers("rent", rent)
                    .build();
            Model model = zonal.fit(TrainingData.of(flats, "rent")).model();
            Predictions predictions = model.predict(Columns.builder()
                    .numbers("area", 60)
                    .text("district", "airport")
                    .build());
            System.out.println(Math.round(predictions.rows().get(0).mean() / 100) + "00 " + predictions.warnings());
        }
    }
}
