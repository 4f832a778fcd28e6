package io.zonal.diagnostics;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.tables.coding.Coding;
import io.zonal.validation.RowSet;
import io.zonal.validation.TestedModel;

/** Some rows of a fit, chosen at random: their indices, their labels, and what the model gives. */
public record PlottedRows(Matrix indices, Matrix labels, Matrix fitted) {
    /** More would only darken a plot. */
    public static final int MOST_ROWS = 2000;

    /** Takes the first rows of a model. After its indices come those of some further directions, as loadings of the inputs. */
    public static PlottedRows of(TestedModel tested, Coding coding, Matrix further) {
        RowSet rows = tested.rows().first(MOST_ROWS);
        double[][] indices = new double[rows.count()][];
        double[][] fitted = new double[rows.count()][];
        for (int i = 0; i < indices.length; i++) {
            double[] own = tested.model().indices().at(rows.row(i));
            fitted[i] = tested.model().atIndices(own, rows.tags().offset(i));
            indices[i] = Doubles.concat(
                    own, further.rows() == 0 ? new double[0] : further.times(coding.inputs(rows.row(i))));
        }
        return new PlottedRows(
                Matrix.ofRows(indices), Matrix.ofRows(rows.labels()).transpose(), Matrix.ofRows(fitted));
    }

    /** Returns a random direction among samples, at right angles to a lone one; otherwise none. */
    public static Matrix unrelatedTo(Matrix directions, long seed) {
        int d = directions.columns();
        return directions.rows() == 1 && d > 1 && Vectors.norm(directions.row(0)) > 0
                ? Subspace.spanning(directions.row(0), Vectors.gaussian(d, Seeds.generator(seed, "preview")))
                        .basis()
                        .block(1, 1, 0, d)
                : Subspace.none(d).basis();
    }
}
