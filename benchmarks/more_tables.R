# Writes public tables from the R packages MASS, ISLR, modeldata, mlbench and pls, and a suite for table_scores.py.
#
#     Rscript benchmarks/more_tables.R FOLDER

folder <- commandArgs(trailingOnly = TRUE)[1]
dir.create(folder, showWarnings = FALSE)

load_table <- function(name, package) get(data(list = name, package = package, envir = environment()))

# Columns are dropped where they give the target away, or only name the row.
write_table <- function(name, rows, target, drop = c()) {
  rows <- as.data.frame(rows)
  rows <- rows[c(setdiff(names(rows), c(target, drop)), target)]
  write.csv(rows, file.path(folder, paste0(name, ".csv")), row.names = FALSE)
  sprintf('"%s": {"file": "%s.csv", "classes": %s}', name, name, tolower(is.factor(rows[[target]])))
}

gasoline <- load_table("gasoline", "pls")
entries <- c(
  write_table("boston", MASS::Boston, "medv"),
  write_table("college", ISLR::College, "Apps"),
  write_table("wage", ISLR::Wage, "wage", drop = "logwage"),
  write_table("auto", ISLR::Auto, "mpg", drop = "name"),
  write_table("sacramento", load_table("Sacramento", "modeldata"), "price"),
  write_table("gasoline", data.frame(unclass(gasoline$NIR), octane = gasoline$octane), "octane"),
  write_table("ozone", load_table("Ozone", "mlbench"), "V4"),
  write_table("delivery", load_table("deliveries", "modeldata"), "time_to_delivery"),
  write_table("churn", load_table("mlc_churn", "modeldata"), "churn"),
  write_table("attrition", load_table("attrition", "modeldata"), "Attrition"),
  write_table("sonar", load_table("Sonar", "mlbench"), "Class"),
  write_table("vehicle", load_table("Vehicle", "mlbench"), "Class"),
  write_table("satellite", load_table("Satellite", "mlbench"), "classes"),
  write_table("cells", load_table("cells", "modeldata"), "class", drop = "case")
)
writeLines(c("{", paste(entries, collapse = ",\n"), "}"), file.path(folder, "suite.json"))
