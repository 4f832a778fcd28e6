package io.zonal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.zonal.api.BadInputException;
import io.zonal.tables.Roles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A packed file with any byte changed, or cut anywhere, gives the clean rows or a refusal. */
@Timeout(120)
class DamagedFilesTest {
    private static final byte[] FIRST = "a,b,y\n1,2,3\n4,5,7\n7,9,8\n".getBytes(StandardCharsets.UTF_8);
    private static final byte[] SECOND = "2,2,5\n3,1,4\n".getBytes(StandardCharsets.UTF_8);

    @TempDir
    Path folder;

    private double[][] rows(byte[] content) throws IOException {
        return Fixtures.rows(
                TableFile.of(Files.write(folder.resolve("table"), content)).read(Roles.defaults()));
    }

    private void assertCleanOrRefused(byte[] content, double[][] clean, String change) throws IOException {
        try {
            assertThat(rows(content)).as(change).isDeepEqualTo(clean);
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageContaining("table");
        }
    }

    /** Tries every so many bytes, but for a cut at which the file is whole. */
    private void assertAllDamageShows(byte[] whole, int stride, int wholeAt) throws IOException {
        double[][] clean = rows(whole);
        RandomGenerator random = new SplittableRandom(1);
        for (int at = 0; at < whole.length; at += stride) {
            for (int bit : new int[] {0, 1 + random.nextInt(7)}) {
                byte[] flipped = whole.clone();
                flipped[at] = (byte) (flipped[at] ^ (1 << bit));
                assertCleanOrRefused(flipped, clean, "bit " + bit + " of byte " + at);
            }
            if (at != wholeAt) {
                assertCleanOrRefused(Arrays.copyOf(whole, at), clean, "a cut at " + at);
            }
        }
    }

    private static byte[] array(String shape, int... values) {
        ByteBuffer data = ByteBuffer.allocate(4 * values.length);
        Arrays.stream(values).forEach(data::putInt);
        return Fixtures.npy(">i4", false, shape, data);
    }

    private static byte[] arrays(int method, String predictors, String target) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(packed)) {
            for (String name : List.of(target, predictors)) {
                byte[] content = name.equals(target) ? array("(3,)", 3, 7, 8) : array("(3, 2)", 1, 2, 4, 5, 7, 9);
                CRC32 sum = new CRC32();
                sum.update(content);
                ZipEntry entry = new ZipEntry(name + ".npy");
                entry.setTime(0);
                entry.setMethod(method);
                entry.setSize(content.length);
                entry.setCrc(sum.getValue());
                out.putNextEntry(entry);
                out.write(content);
            }
        }
        return packed.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {ZipEntry.STORED, ZipEntry.DEFLATED})
    void archivesOfArrays(int method) throws IOException {
        assertAllDamageShows(arrays(method, "X", "y"), 1, -1);
    }

    @Test
    void workbooks() throws IOException {
        assertAllDamageShows(Fixtures.resource("book.xlsx"), 13, -1);
    }

    @Test
    void gzipWithTwoMembers() throws IOException {
        byte[] first = Fixtures.gzip(FIRST, 1);
        byte[] both = Bytes.concat(first, Fixtures.gzip(SECOND, 1));

        assertThat(rows(both).length).isEqualTo(5);
        assertAllDamageShows(both, 1, first.length);
    }

    @Test
    void aChangedValueIsNamedByItsMember() throws IOException {
        byte[] archive = arrays(ZipEntry.STORED, "X", "y");
        archive[Bytes.indexOf(archive, new byte[] {0, 0, 0, 7, 0, 0, 0, 9}) + 3] = 6;

        assertThatThrownBy(() -> rows(archive)).hasMessageEndingWith("the checksum of 'X.npy' is wrong");
    }

    @Test
    void anArrayLongerThanItsShapeIsRefused() {
        assertThatThrownBy(() -> rows(array("(3, 2)", 1, 2, 4, 5, 7, 9, 1, 1))).hasMessageContaining("too many bytes");
    }

    @Test
    void arraysWithOtherNamesAreNamedWithTheirRoles() throws IOException {
        Path file = Files.write(folder.resolve("table"), arrays(ZipEntry.DEFLATED, "spectra", "fat"));

        assertThat(Fixtures.warnings(TableFile.of(file).read(Roles.defaults())))
                .singleElement()
                .asString()
                .endsWith("spectra.npy was taken as the predictors, and fat.npy as the target");
    }
}
