/** The numerical core. It exports nothing; hosts find it as a service. */
@org.jspecify.annotations.NullMarked
module io.zonal.core.simd {
    requires static org.jspecify;
    requires static jdk.incubator.vector;
    requires static jdk.management;
    requires io.zonal.api;
    requires io.zonal.toolkit;
    requires ojalgo;
    requires org.apache.commons.numbers.arrays;

    provides io.zonal.api.core.CoreProvider with
            io.zonal.core.simd.SimdCoreProvider;
}
