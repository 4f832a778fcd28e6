module example.embedding {
    requires io.zonal.runner;
}
