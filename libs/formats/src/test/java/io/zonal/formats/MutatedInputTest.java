package io.zonal.formats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.primitives.Bytes;
import io.zonal.api.BadInputException;
import io.zonal.tables.Roles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Whatever is done to an input, each parser gives a result or a refusal in one line. */
class MutatedInputTest {
    private static final byte[] TRICKY = "\"',;\t\n\r ()=:+-.eE0^*{}[]\\\0\u00ff".getBytes(StandardCharsets.ISO_8859_1);
    /** Replaces, drops or repeats a few short runs of bytes. */
    private static byte[] mutated(byte[] original, Random random) {
        byte[] bytes = original;
        for (int edits = random.nextInt(4); edits >= 0 && bytes.length > 0; edits--) {
            int from = random.nextInt(bytes.length);
            int to = Math.min(bytes.length, from + 1 + random.nextInt(random.nextBoolean() ? 1 : 12));
            byte[] run = Arrays.copyOfRange(bytes, from, to);
            byte[] replacement = switch (random.nextInt(4)) {
                case 0 -> new byte[] {TRICKY[random.nextInt(TRICKY.length)]};
                case 1 -> new byte[] {(byte) random.nextInt()};
                case 2 -> new byte[0];
                default -> Bytes.concat(run, run, run);
            };
            bytes = Bytes.concat(Arrays.copyOf(bytes, from), replacement, Arrays.copyOfRange(bytes, to, bytes.length));
        }
        return bytes;
    }

    /** Mutates one entry before it is packed, as a checksum would catch nearly every later change. */
    private static byte[] mutatedInside(byte[] archive, int entries, Random random) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(archive));
                ZipOutputStream out = new ZipOutputStream(packed)) {
            int chosen = random.nextInt(entries);
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(chosen-- == 0 ? mutated(in.readAllBytes(), random) : in.readAllBytes());
            }
        }
        return packed.toByteArray();
    }

    private static void assertHandled(ThrowingCallable parse) {
        Throwable fault = catchThrowable(parse);
        if (fault != null) {
            assertThat(fault).isInstanceOf(BadInputException.class).message().isNotBlank();
        }
    }

    private static void assertHandled(byte[] content) throws IOException {
        Path file = Files.write(Files.createTempFile("mutated", ""), content);
        try {
            assertHandled(() -> TableFile.of(file).read(Roles.defaults()));
        } finally {
            Files.delete(file);
        }
    }

    @Property(tries = 500, seed = "1")
    void text(@ForAll Random random) throws IOException {
        for (String text : List.of(
                "Trial\n\n\"\",a,site,y\n1,1.5,n,3\n2,NA,\"s\",6\n3,7,n,9e2\n4,1,n,2\n",
                "a;y\r\n1,5;2\r\n3;4\r\n",
                " 1  2\n 3  4\n")) {
            assertHandled(mutated(text.getBytes(StandardCharsets.UTF_8), random));
        }
    }

    @Property(tries = 500, seed = "2")
    void arrays(@ForAll Random random) throws IOException {
        byte[] array = Fixtures.npy(
                ">i4",
                random.nextBoolean(),
                "(2, 2)",
                ByteBuffer.allocate(16).putLong(7).putLong(-1));
        assertHandled(mutated(array, random));
        assertHandled(mutated(Fixtures.gzip(array, 1), random));
        assertHandled(mutated(Fixtures.resource("apart.npz"), random));
    }

    @Property(tries = 200, seed = "3")
    void workbooks(@ForAll Random random) throws IOException {
        assertHandled(mutated(Fixtures.resource("book.xlsx"), random));
        assertHandled(mutatedInside(Fixtures.resource("book.xlsx"), 10, random));
    }

    /** Whole tables of awkward cells, in rows of any length. */
    @Property(tries = 1500, seed = "4")
    void anyCells(@ForAll Random random) throws IOException {
        List<String> cells = List.of(
                "",
                "1",
                "-2.5",
                "1,5",
                "1e999",
                "007",
                "NA",
                "$3",
                "48%",
                "<5",
                "2024-02-30",
                "3/4/2024",
                "12:61",
                "yes",
                "Total",
                "\"",
                "a b",
                "#",
                "---",
                "\ufeff",
                "\u0663",
                "9007199254740993",
                "2024-03-15T10:00+25:00",
                "(",
                "1 000");
        String separator = List.of(",", ";", "\t", " ", "|").get(random.nextInt(5));
        int[] usual = random.ints(1 + random.nextInt(4), 0, cells.size()).toArray();
        String text = IntStream.range(0, random.nextInt(12))
                .mapToObj(row -> Arrays.stream(usual)
                        .filter(any -> random.nextInt(40) > 0)
                        .mapToObj(cell -> cells.get(random.nextInt(3) > 0 ? cell : random.nextInt(cells.size())))
                        .collect(joining(separator)))
                .collect(joining("\n"));
        assertHandled(text.getBytes(StandardCharsets.UTF_8));
    }

    @Property(tries = 500, seed = "5")
    void anyText(@ForAll String text) throws IOException {
        assertHandled(text.getBytes(StandardCharsets.UTF_8));
    }
}
