/** Link distributions, input laws and label transformations. */
@org.jspecify.annotations.NullMarked
module io.zonal.links {
    requires static org.jspecify;
    requires io.zonal.api;
    requires io.zonal.toolkit;
    requires org.apache.commons.numbers.gamma;

    opens io.zonal.links;
    opens io.zonal.links.transformations;

    provides io.zonal.api.spi.LinkProvider with
            io.zonal.links.HermiteLink,
            io.zonal.links.LinearLink,
            io.zonal.links.PhaseRetrievalLink,
            io.zonal.links.SignPatternLink;
    provides io.zonal.api.spi.InputLawProvider with
            io.zonal.links.inputs.GaussianInputs,
            io.zonal.links.inputs.NormalizedInputs;
    provides io.zonal.api.spi.TransformationProvider with
            io.zonal.links.transformations.IdentityTransformation,
            io.zonal.links.transformations.LearnedTransformation;
}
