package io.zonal.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.zonal.formats.files.FileFaults;
import io.zonal.formats.files.StagedFile;
import io.zonal.formats.files.WholeFiles;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder of pictures. Each ends in a checksum of its name and content, and in one of its numbers. So an outdated picture can be
 * told from a file of the user's, and from a copy that was renamed or edited.
 */
final class FigureFolder {
    private static final Pattern SIGNATURE = Pattern.compile("<!-- zonal (\\w+) (\\w+) -->\n\\z");
    private static final String OF_TARGET = "target-";
    private static final long LARGEST = 1 << 26;

    private final Path folder;
    private final List<Path> others;
    private final Set<Path> written = new HashSet<>();

    /** Takes the files that it must neither replace nor remove. */
    FigureFolder(Path folder, List<Path> others) {
        this.folder = folder;
        this.others = others;
    }

    /** Writes the figures of each target, into a numbered folder each if there are several, and removes the outdated ones. */
    void replaceWith(List<List<Figure>> byTarget) {
        for (int k = 0; k < byTarget.size(); k++) {
            Path own = byTarget.size() == 1 ? folder : folder.resolve(OF_TARGET + (k + 1));
            WholeFiles.createFolder(own);
            byTarget.get(k).forEach(figure -> write(figure, own));
        }
        try {
            removeOutdated(folder);
        } catch (IOException e) {
            throw FileFaults.of("write", folder, e);
        }
    }

    private void write(Figure figure, Path into) {
        Path picture = into.resolve(figure.name() + ".svg");
        String svg = figure.chart().svg() + "\n";
        String csv = figure.csv();
        StagedFile.apartFrom(picture, others)
                .replaceWith(out -> out.write(
                        svg + "<!-- zonal " + checksum(picture, svg) + " " + checksum(picture, csv) + " -->\n"));
        StagedFile.apartFrom(numbersOf(picture), others).replaceWith(out -> out.write(csv));
        written.add(picture);
    }

    private static Path numbersOf(Path picture) {
        return picture.resolveSibling(String.valueOf(picture.getFileName()).replaceFirst("svg$", "csv"));
    }

    private static String checksum(Path picture, String content) {
        return Hashing.farmHashFingerprint64()
                .hashString(picture.getFileName() + content, UTF_8)
                .toString();
    }

    /** Returns whether it removed anything. */
    private boolean removeOutdated(Path within) throws IOException {
        boolean hasRemoved = false;
        try (Stream<Path> entries = Files.list(within)) {
            for (Path entry : entries.toList()) {
                String name = String.valueOf(entry.getFileName());
                if (within.equals(folder)
                        && name.matches(OF_TARGET + "\\d+")
                        && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    removeFolder(entry);
                } else if (name.endsWith(".svg") && !written.contains(entry)) {
                    hasRemoved |= removeIfOwn(entry);
                }
            }
        }
        return hasRemoved;
    }

    private void removeFolder(Path ofTarget) throws IOException {
        try {
            if (removeOutdated(ofTarget)) {
                Files.delete(ofTarget);
            }
        } catch (DirectoryNotEmptyException inUse) {
            // It holds today's pictures, or the user's files.
        }
    }

    private boolean removeIfOwn(Path picture) throws IOException {
        String text = textOf(picture);
        Matcher signature = SIGNATURE.matcher(text);
        if (!signature.find() || !signature.group(1).equals(checksum(picture, text.substring(0, signature.start())))) {
            return false;
        }
        if (signature.group(2).equals(checksum(picture, textOf(numbersOf(picture))))) {
            Files.deleteIfExists(numbersOf(picture));
        }
        Files.delete(picture);
        return true;
    }

    /** Returns nothing for what cannot be a file of its own. */
    private String textOf(Path file) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                || !Files.isReadable(file)
                || Files.size(file) > LARGEST) {
            return "";
        }
        for (Path other : others) {
            if (Files.exists(other) && Files.isSameFile(other, file)) {
                return "";
            }
        }
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
