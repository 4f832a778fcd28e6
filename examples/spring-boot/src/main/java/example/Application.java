package example;

import io.zonal.api.data.Table;
import io.zonal.runner.Fit;
import io.zonal.runner.Model;
import io.zonal.runner.Zonal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Fits y = x1 squared, saves the model to the file that is named, and predicts from that file. */
@SpringBootApplication
public class Application {
    public static void main(String[] args) {
        SpringApplication.run(Application.class, args).close();
    }

    /** One serves the whole application, and Spring closes it. */
    @Bean
    Zonal zonal() {
        return Zonal.create();
    }

    @Bean
    CommandLineRunner fitSaveAndLoad(Zonal zonal) {
        return args -> {
            Random random = new Random(1);
            double[][] x = Stream.generate(() -> random.doubles(4, -3, 3).toArray())
                    .limit(300)
                    .toArray(double[][]::new);
            double[] y = Arrays.stream(x).mapToDouble(row -> row[0] * row[0]).toArray();
            Fit fit = zonal.fit(Table.of(x, y));
            fit.model().save(Path.of(args[0]));
            double prediction = Model.load(Path.of(args[0])).predict(new double[] {2, 0, 0, 0});
            System.out.println("predicted " + Math.round(prediction) + " on " + zonal.backend());
        };
    }
}
