/** Link distributions, input laws and label transformations. */
@org.jspecify.annotations.NullMarked
module io.zonal.links {
    requires static org.jspecify;
    requires io.zonal.api;
    requires io.zonal.toolkit;
    requires org.apache.commons.numbers.gamma;
    requires org.apache.commons.rng.api;
    requires org.apache.commons.rng.sampling;

    opens io.zonal.links;
    opens io.zonal.links.transformations;
    opens io.zonal.links.inputs;

    provides io.zonal.api.spi.LinkProvider with
            io.zonal.links.SingleIndexLinks.Bump,
            io.zonal.links.SingleIndexLinks.Cosine,
            io.zonal.links.SingleIndexLinks.HermitePolynomial,
            io.zonal.links.SingleIndexLinks.Linear,
            io.zonal.links.SingleIndexLinks.PhaseRetrieval,
            io.zonal.links.SingleIndexLinks.Radial,
            io.zonal.links.SingleIndexLinks.Relu,
            io.zonal.links.SingleIndexLinks.Tanh,
            io.zonal.links.DiscreteLinks.Logistic,
            io.zonal.links.DiscreteLinks.Poisson,
            io.zonal.links.DiscreteLinks.Sign,
            io.zonal.links.FormulaLink,
            io.zonal.links.MixtureLink,
            io.zonal.links.SparseLink,
            io.zonal.links.MultiIndexLinks.Committee,
            io.zonal.links.MultiIndexLinks.ConvexBody,
            io.zonal.links.MultiIndexLinks.Parity,
            io.zonal.links.MultiIndexLinks.Product,
            io.zonal.links.MultiIndexLinks.Staircase,
            io.zonal.links.SignPatternLink;
    provides io.zonal.api.spi.InputLawProvider with
            io.zonal.links.inputs.AnisotropicLaws.Correlated,
            io.zonal.links.inputs.AnisotropicLaws.PowerLaw,
            io.zonal.links.inputs.AnisotropicLaws.Spiked,
            io.zonal.links.inputs.InputLaws.HeavyTailed,
            io.zonal.links.inputs.InputLaws.LogNormal,
            io.zonal.links.inputs.InputLaws.Normal,
            io.zonal.links.inputs.InputLaws.Normalized,
            io.zonal.links.inputs.InputLaws.RadialMixture,
            io.zonal.links.inputs.InputLaws.Signs,
            io.zonal.links.inputs.InputLaws.Skewed,
            io.zonal.links.inputs.InputLaws.Sphere,
            io.zonal.links.inputs.InputLaws.Uniform;
    provides io.zonal.api.spi.TransformationProvider with
            io.zonal.links.transformations.CsqTransformation,
            io.zonal.links.transformations.HermiteTransformation,
            io.zonal.links.transformations.IdentityTransformation,
            io.zonal.links.transformations.LearnedTransformation,
            io.zonal.links.transformations.OptimalTransformation,
            io.zonal.links.transformations.ProportionalTransformation;
}
