package io.zonal.formats;

import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.formats.excel.Workbook;
import io.zonal.formats.files.Archive;
import io.zonal.formats.files.FileFaults;
import io.zonal.formats.files.Format;
import io.zonal.formats.files.Parquet;
import io.zonal.formats.files.Scratch;
import io.zonal.formats.numpy.NpyArray;
import io.zonal.formats.numpy.NpySheet;
import io.zonal.formats.text.DelimitedSheet;
import io.zonal.tables.source.Sheet;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** A table to read: a file, a pipe, or {@code -} for standard input. Its first bytes tell its kind. */
record Source(Path file, Optional<Path> labels, Format format) {
    private static final String GZIP = "\u001f\u008b";
    private static final String ZIP = "PK\3\4";

    private static final Map<String, String> UNREAD = Map.of(
            "\u00d0\u00cf\u0011\u00e0",
            "an old or encrypted workbook",
            "PARE\u0015",
            "encrypted Parquet",
            "%PDF-",
            "a PDF");

    /** Opens it for a reader, and names it in the message of any fault. */
    <T> T read(Function<Sheet, T> reader) {
        return FileFaults.naming(isStandardInput(file) ? "standard input" : file.toString(), () -> {
            try (Scratch scratch = new Scratch()) {
                return reader.apply(open(scratch));
            } catch (UncheckedIOException e) {
                if (e.getCause() instanceof CharacterCodingException) {
                    throw new BadInputException(
                                    "this is not " + format.charset()
                                            + " text; name its encoding, such as windows-1252",
                                    e)
                            .mendedBy(Setting.ENCODING);
                }
                throw e;
            }
        });
    }

    private Sheet open(Scratch scratch) throws IOException {
        if (!isStandardInput(file) && Files.isDirectory(file)) {
            return parquet(file);
        }
        Path plain = unpacked(file, scratch);
        String start = start(plain);
        if (start.startsWith(NpyArray.MAGIC) || file.toString().endsWith(".npy")) {
            format.allowOnly("an array");
            List<NpyArray> arrays = new ArrayList<>(List.of(new NpyArray(plain)));
            labels.ifPresent(path ->
                    arrays.add(FileFaults.naming(path.toString(), () -> new NpyArray(unpacked(path, scratch)))));
            return new NpySheet(arrays, List.of());
        }
        requireNoLabels();
        // A page or the footer follows, and begins with its first field. Text may begin with PAR1 too.
        if (start.startsWith(Parquet.MAGIC + "\u0015") || file.toString().endsWith(".parquet")) {
            return parquet(plain);
        }
        if (start.startsWith(ZIP)) {
            return inArchive(plain, scratch);
        }
        UNREAD.forEach((magic, kind) -> {
            if (start.startsWith(magic)) {
                throw new BadInputException("this is " + kind + "; save it as CSV, .xlsx or .npy");
            }
        });
        format.allowOnly("text", Setting.ENCODING, Setting.SEPARATOR, Setting.DECIMAL, Setting.HEADER, Setting.SKIP);
        return new DelimitedSheet(plain, format, column -> false, List.of());
    }

    private void requireNoLabels() {
        if (labels.isPresent()) {
            throw new BadInputException("a file of labels goes with a .npy file of predictors")
                    .mendedBy(Setting.LABELS);
        }
    }

    private Sheet parquet(Path path) throws IOException {
        requireNoLabels();
        format.allowOnly("Parquet");
        return Parquet.find().open(path);
    }

    private Sheet inArchive(Path zip, Scratch scratch) throws IOException {
        try (Archive archive = new Archive(zip)) {
            if (archive.names().stream().anyMatch(name -> name.endsWith(".npy"))) {
                format.allowOnly("an array");
                return NpySheet.inArchive(archive, scratch);
            }
            if (!archive.names().contains("[Content_Types].xml")) {
                throw new BadInputException("this archive is neither .xlsx nor .npz; unpack it, or save it as CSV");
            }
            return Workbook.open(archive, format, scratch);
        }
    }

    /** Returns an ordinary file with the same content, which can be read more than once. */
    private static Path unpacked(Path source, Scratch scratch) throws IOException {
        if (!isStandardInput(source) && Files.isDirectory(source)) {
            throw new BadInputException("it is a folder, not a file");
        }
        Path file = source;
        if (isStandardInput(source)) {
            file = scratch.write(System.in::transferTo);
        } else if (Files.exists(source) && !Files.isRegularFile(source)) {
            try (InputStream pipe = new FileInputStream(source.toFile())) {
                file = scratch.write(pipe::transferTo);
            }
        }
        if (!start(file).startsWith(GZIP)) {
            return file;
        }
        // The JDK's reader takes a damaged member after the first for the end of the file.
        try (InputStream packed = new BufferedInputStream(Files.newInputStream(file), 1 << 16)) {
            try (InputStream in = GzipCompressorInputStream.builder()
                    .setInputStream(packed)
                    .setDecompressConcatenated(true)
                    .get()) {
                return scratch.unpack(in, Files.size(file));
            } catch (IOException e) {
                throw new BadInputException("the gzip file is cut short or damaged", e);
            }
        }
    }

    private static boolean isStandardInput(Path file) {
        return file.toString().equals("-");
    }

    private static String start(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(8), StandardCharsets.ISO_8859_1);
        }
    }
}
