package io.zonal.cli.output;

import io.zonal.model.explain.CostCurve;
import java.io.PrintWriter;

/** The cost of each threshold, in words and as JSON. */
public record CostReport(String target, CostCurve curve) {
    /** Adds the keys {@code threshold} and {@code costs}. */
    public void addTo(JsonObject object) {
        object.number("threshold", curve.best().threshold())
                .object(
                        "costs",
                        costs -> costs.text("positive", curve.event())
                                .object("best", best -> describe(best, curve.best()))
                                .object("calibrated", calibrated -> describe(calibrated, curve.calibrated()))
                                .objects("table", curve.table(), CostReport::describe));
    }

    private static void describe(JsonObject object, CostCurve.Point point) {
        object.number("threshold", point.threshold())
                .number("cost", point.cost())
                .number("falsePositives", point.falsePositives())
                .number("falseNegatives", point.falseNegatives());
    }

    /** Prints the best threshold, and then the table. */
    public void print(PrintWriter out) {
        out.println();
        out.println(TextTable.printable("The best threshold for the chance of " + target + " = " + curve.event()
                + " on these rows is " + threshold(curve.best()) + ", at a cost of "
                + Figures.plain(curve.best().cost()) + " a row."));
        out.println("If the chances are right, " + threshold(curve.calibrated())
                + " is best in the long run; here it costs "
                + Figures.plain(curve.calibrated().cost()) + ".");
        TextTable table = new TextTable("rrrrl").row("threshold", "cost", "false positives", "false negatives", "");
        curve.table()
                .forEach(point -> table.row(
                        threshold(point),
                        Figures.plain(point.cost()),
                        Figures.plain(point.falsePositives()),
                        Figures.plain(point.falseNegatives()),
                        point.equals(curve.best()) ? "<- best" : ""));
        table.print(out);
    }

    /** The best has all its digits, so that it makes the same decisions when it is typed. */
    private String threshold(CostCurve.Point point) {
        return point.equals(curve.best()) ? Figures.exact(point.threshold()) : Figures.plain(point.threshold());
    }
}
