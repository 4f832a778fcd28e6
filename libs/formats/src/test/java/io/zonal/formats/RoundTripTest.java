package io.zonal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Matrix;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Table;
import io.zonal.formats.files.StagedFile;
import io.zonal.formats.write.TableWriter;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import io.zonal.tables.reading.TypedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

/** A table that is written and read back is the same. */
class RoundTripTest {
    private static TrainingData writtenAndRead(String ending, Consumer<StagedFile> writer) throws IOException {
        Path file = Files.createTempFile("table", ending);
        try (StagedFile staged = new StagedFile(file)) {
            writer.accept(staged);
            staged.commit();
            return TableFile.of(file).read(Roles.defaults());
        } finally {
            Files.delete(file);
        }
    }

    @Property(tries = 150, seed = "1")
    void numbersKeepEveryBit(@ForAll Random random, @ForAll boolean asText) throws IOException {
        int width = 1 + random.nextInt(5);
        Matrix rows = Matrix.of(
                3 + random.nextInt(40),
                width + 1,
                (i, j) -> random.nextGaussian() * Math.pow(10, random.nextInt(-60, 13)));
        RawBlock block = new RawBlock(rows.transpose().firstRows(width).toArray(), rows.column(width));
        Table names = Table.of(rows.block(0, rows.rows(), 0, width).toArray(), rows.column(width));

        TrainingData read = writtenAndRead(
                asText ? ".csv" : ".npy",
                new TableWriter(names, rows.rows(), List.of(block).iterator())::writeTo);

        assertThat(Fixtures.rows(read)).isDeepEqualTo(rows.toArray());
    }

    /** The cells are quoted as RFC 4180 says. */
    @Property(tries = 200, seed = "2")
    void levelsKeepEveryCharacter(
            @ForAll
                    @StringLength(max = 12)
                    @Chars({'a', '7', ',', ';', '\t', '"', '\'', '\n', '|', '#', '=', '\u00e9', '\u4e2d'})
                    String middle,
            @ForAll @IntRange(max = 2) int kind)
            throws IOException {
        char separator = ",;\t".charAt(kind);
        List<String> levels = List.of("p" + middle + "p", "q" + middle + "q");
        StringBuilder text = new StringBuilder("level,x,y\r\n".replace(',', separator));
        for (int i = 0; i < 12; i++) {
            text.append('"').append(levels.get(i % 2).replace("\"", "\"\"")).append('"');
            text.append(separator).append(i).append(separator).append(i % 5).append("\r\n");
        }

        TrainingData read = writtenAndRead(".csv", file -> file.writeText(out -> out.write(text.toString())));

        assertThat(TypedTable.of(read).first().predictors().get(0).levels()).isEqualTo(levels);
        assertThat(Fixtures.rows(read))
                .isDeepEqualTo(Matrix.of(12, 3, (i, j) -> j == 0 ? i % 2 : j == 1 ? i : i % 5)
                        .toArray());
    }
}
