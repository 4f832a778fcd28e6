package io.zonal.tables.reading;

import io.zonal.tables.source.Field;
import java.util.regex.Pattern;

/** Tells a last column of remarks from a target. */
final class Remarks {
    private static final Pattern NAME = Pattern.compile(
            "(?iu)(.*[ _.-])?(remarks?|notes?|comments?|annotations?|memo|bemerkung(en)?|anmerkung(en)?|kommentare?|remarques?|commentaires?|observaci[o\u00f3]n(es)?|comentarios?)");

    private Remarks() {}

    /** Remarks are words or nothing under such a name; or under any name, words that most rows lack, and that are no tick. */
    static boolean fill(Field field, CellCounts counts) {
        boolean areWords = counts.words > counts.spellings.count;
        return NAME.matcher(field.name()).matches()
                ? areWords || counts.values == 0
                : areWords && counts.gaps > counts.values && !counts.isTickedOrBlank();
    }
}
