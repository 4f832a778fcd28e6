/** Fits the model to rows: ensembles, condensing, pruning and intervals. It begins at {@link io.zonal.training.ModelSearch}. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The runner is compiled later.
module io.zonal.training {
    requires static org.jspecify;
    requires transitive io.zonal.validation;
    requires com.google.common;

    exports io.zonal.training to
            io.zonal.runner;
}
