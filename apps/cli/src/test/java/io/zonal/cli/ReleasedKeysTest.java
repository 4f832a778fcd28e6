package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Each key that a release printed for {@code fit --json} is still there, with its type. */
class ReleasedKeysTest {
    static Stream<Arguments> fits() throws IOException {
        return Releases.foldersWith("fit-keys.json")
                .flatMap(saved -> JsonMapper.shared()
                        .readTree(saved.resolve("fit-keys.json"))
                        .propertyStream()
                        .map(fit -> Arguments.of(
                                saved,
                                fit.getKey(),
                                fit.getValue()
                                        .valueStream()
                                        .map(JsonNode::asString)
                                        .toList())));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("fits")
    void everyKeyIsKept(Path saved, String flags, List<String> released) {
        Object[] command = Stream.of(("fit " + flags + " --json").split(" ", -1))
                .map(word -> word.endsWith(".csv") ? saved.resolve(word).toString() : word)
                .toArray();
        Set<String> keys = new TreeSet<>();
        collect(Run.of(command).json(), "", keys);

        assertThat(keys).containsAll(released);
    }

    /** Adds a line such as {@code .tests[].rank integer} for each value. An integer is a number too. */
    private static void collect(JsonNode value, String path, Set<String> keys) {
        keys.add(path + " " + value.getNodeType().name().toLowerCase(Locale.ROOT));
        if (value.isIntegralNumber()) {
            keys.add(path + " integer");
        } else if (value.isArray()) {
            value.forEach(element -> collect(element, path + "[]", keys));
        } else {
            value.forEachEntry((key, member) -> collect(member, path + "." + key, keys));
        }
    }
}
