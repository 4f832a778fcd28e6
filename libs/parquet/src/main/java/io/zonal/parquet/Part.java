package io.zonal.parquet;

import com.google.common.base.Strings;
import com.google.common.collect.Streams;
import io.zonal.api.BadInputException;
import io.zonal.formats.files.Parquet;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One file of a table.
 *
 * @param name what messages call it, or nothing if it is the whole table
 * @param partition the values that its folders give, as in site=north; a gap is empty
 */
record Part(Path file, String name, Map<String, String> partition) {
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int LONGEST_NUMBER = 20;

    /** Returns a file itself, or the files below a folder in the order of their names, where 9 comes before 10. */
    static List<Part> allIn(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of(new Part(path, "", Map.of()));
        }
        for (String log : List.of("_delta_log", ".hoodie", "_temporary")) {
            if (Files.exists(path.resolve(log))) {
                throw new BadInputException("this folder has " + log
                        + ", so its files may be outdated or unfinished; export the table as plain Parquet");
            }
        }
        try (Stream<Path> below = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = below.filter(Files::isRegularFile)
                    .map(path::relativize)
                    .filter(file -> Streams.stream(file)
                            .noneMatch(name -> name.toString().matches("[._][^=]*")))
                    .sorted(Comparator.comparing(Part::withPaddedNumbers).thenComparing(Comparator.naturalOrder()))
                    .toList();
            if (files.stream().map(path::resolve).noneMatch(Part::isParquet)) {
                throw new BadInputException("it is a folder, and holds no Parquet file");
            }
            return files.stream()
                    .map(file -> new Part(path.resolve(file), file.toString(), partitionOf(file)))
                    .toList();
        }
    }

    private static String withPaddedNumbers(Path file) {
        return DIGITS.matcher(file.toString())
                .replaceAll(number -> Strings.padStart(number.group(), LONGEST_NUMBER, '0'));
    }

    private static boolean isParquet(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(Parquet.MAGIC.length()), StandardCharsets.ISO_8859_1).equals(Parquet.MAGIC);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the names of its folders that give a value without its column, as in north. */
    List<String> plainFolders() {
        Path relative = Path.of(name);
        return IntStream.range(0, relative.getNameCount() - 1)
                .mapToObj(k -> relative.getName(k).toString())
                .filter(folder -> !folder.contains("="))
                .map(Part::unescaped)
                .toList();
    }

    /** Returns the same part, in which those are the values of some columns. */
    Part naming(List<String> columns) {
        Map<String, String> values = new LinkedHashMap<>(partition);
        IntStream.range(0, columns.size())
                .forEach(k -> values.put(columns.get(k), plainFolders().get(k)));
        return new Part(file, name, values);
    }

    private static Map<String, String> partitionOf(Path file) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int k = 0; k < file.getNameCount() - 1; k++) {
            String[] sides = file.getName(k).toString().split("=", 2);
            if (sides.length == 2) {
                values.put(
                        unescaped(sides[0]), sides[1].equals("__HIVE_DEFAULT_PARTITION__") ? "" : unescaped(sides[1]));
            }
        }
        return values;
    }

    private static String unescaped(String name) {
        return URLDecoder.decode(
                name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    /** What is done with an open file. */
    @FunctionalInterface
    interface Reading<T> {
        T read(FileChannel file, FileFooter footer);
    }

    <T> T read(Reading<T> reading) {
        try (FileChannel channel = FileChannel.open(file)) {
            return reading.read(channel, FileFooter.read(channel));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (BadInputException fault) {
            if (name.isEmpty()) {
                throw fault;
            }
            BadInputException named = new BadInputException(name + ": " + fault.getMessage(), fault);
            throw fault.setting().map(named::mendedBy).orElse(named);
        }
    }
}
