module example.plugin {
    requires io.zonal.api;

    opens example;

    provides io.zonal.api.spi.EstimatorProvider with
            example.Mean;
    provides io.zonal.api.spi.LinkProvider with
            example.Softplus;
    provides io.zonal.api.spi.TransformationProvider with
            example.AboveMedian;
}
