package io.zonal.model;

/** Where a model came from. The names of the components are keys of the format. */
public record Provenance(String library, String options, long seed, long rows, String dataHash) {}
