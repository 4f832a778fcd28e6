package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small tables for commands, and what comes back. */
final class Csv {
    private Csv() {}

    static Path write(Path file, String header, int from, int to, IntFunction<List<Object>> row) throws IOException {
        Stream<String> lines = IntStream.range(from, to)
                .mapToObj(i -> row.apply(i).stream().map(String::valueOf).collect(Collectors.joining(",")));
        return Files.write(file, Stream.concat(Stream.of(header), lines).toList());
    }

    static double[] predictions(Path model, Path rows) {
        Run run = Run.of("predict", model, rows);
        assertThat(run.exit()).as(run.err()).isZero();
        return run.out().lines().skip(1).mapToDouble(Double::parseDouble).toArray();
    }
}
