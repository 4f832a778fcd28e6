package io.zonal.cli.sweep;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.zonal.api.BadInputException;
import io.zonal.formats.files.WholeFiles;
import io.zonal.runner.Zonal;
import io.zonal.runner.sweep.Runs;
import io.zonal.simulation.sweep.Experiment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** A sweep as the user defined it: by a file, by flags, or by flags that override a file. */
public record Definition(String title, List<Experiment> experiments) {
    private static final int LARGEST_FILE = 1 << 20;

    /** Combines the layers, and checks the result against the plugins. */
    public static Definition of(SweepSettings flags, Optional<Path> file, boolean quick, long seed, Zonal zonal) {
        SweepSettings top =
                file.map(path -> WholeFiles.naming(path, Definition::read)).orElseGet(SweepSettings::new);
        List<SweepSettings> parts = Objects.requireNonNullElse(top.grids, List.of(new SweepSettings()));
        if (top.grids != null
                && (parts.isEmpty() || parts.stream().anyMatch(part -> part.grids != null || part.title != null))) {
            throw new BadInputException("'grids' must list one or more parts, without grids or titles of their own");
        }
        if (quick && top.quick == null && parts.stream().allMatch(part -> part.quick == null)) {
            throw new BadInputException("--quick needs a file with the key 'quick'");
        }
        List<Experiment> experiments = parts.stream()
                .map(part -> (quick ? Stream.of(flags, part.quick, top.quick, part, top) : Stream.of(flags, part, top))
                        .filter(Objects::nonNull)
                        .toList())
                .flatMap(layers -> SweepSettings.experiments(layers, seed, zonal.plugins()).stream())
                .distinct()
                .toList();
        experiments.forEach(experiment -> Runs.check(experiment, zonal));
        return new Definition(Objects.requireNonNullElse(top.title, "Sweep"), experiments);
    }

    private static SweepSettings read(Path file) throws IOException {
        if (Files.size(file) > LARGEST_FILE) {
            throw new BadInputException("this is not a sweep: it is larger than 1 MB");
        }
        try {
            return Objects.requireNonNullElseGet(
                    JsonMapper.builder()
                            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                            .enable(
                                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                                    DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
                            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                            .changeDefaultVisibility(
                                    checker -> checker.withFieldVisibility(JsonAutoDetect.Visibility.ANY))
                            .changeDefaultNullHandling(usual -> JsonSetter.Value.forContentNulls(Nulls.FAIL))
                            .build()
                            .readValue(Files.readAllBytes(file), SweepSettings.class),
                    SweepSettings::new);
        } catch (UnrecognizedPropertyException e) {
            throw new BadInputException(
                    "there is no key '" + e.getPropertyName() + "'; the keys are "
                            + e.getKnownPropertyIds().stream()
                                    .map(Object::toString)
                                    .sorted()
                                    .collect(Collectors.joining(", ")),
                    e);
        } catch (MismatchedInputException e) {
            throw new BadInputException(
                    line(e)
                            + e.getPath().stream()
                                    .map(JacksonException.Reference::getPropertyName)
                                    .filter(Objects::nonNull)
                                    .reduce((outer, inner) -> inner)
                                    .map(key -> "'" + key + "' has a value of the wrong kind")
                                    .orElse("a sweep is one JSON object"),
                    e);
        } catch (JacksonException e) {
            throw new BadInputException(
                    line(e) + "this is not JSON: "
                            + e.getOriginalMessage().lines().findFirst().orElse(""),
                    e);
        }
    }

    private static String line(JacksonException fault) {
        return fault.getLocation() == null ? "" : "line " + fault.getLocation().getLineNr() + ": ";
    }
}
