package io.zonal.cli;

import io.zonal.cli.output.ModelTablesJson;
import io.zonal.cli.output.ModelText;
import io.zonal.model.explain.ModelTables;
import io.zonal.runner.Model;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "show", description = "Print a saved model: the points of each column, and the link.")
final class ShowCommand extends ModelCommand {
    @Override
    public void run() {
        List<ModelTables> tables = models().stream().map(Model::tables).toList();
        if (json) {
            ModelTablesJson.print(tables, out());
        } else {
            ModelText.printAll(tables, out());
        }
    }
}
