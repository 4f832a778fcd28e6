package io.zonal.core.simd.lanes;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/** Which twins run, and why. */
public final class Backend {
    private final String description;
    private final boolean vector;

    /** Chosen once: nothing that it depends on changes while a JVM runs. */
    private static final class Best {
        static final Backend INSTANCE = obstacle()
                .map(Backend::fallBack)
                .orElseGet(() -> new Backend("vector (" + VectorPrimitives.bits() + "-bit)", true));
    }

    private Backend(String description, boolean vector) {
        this.description = description;
        this.vector = vector;
    }

    /** Returns the vector backend wherever it would be compiled to vector instructions. */
    public static Backend best() {
        return Best.INSTANCE;
    }

    /** Returns the scalar backend. */
    public static Backend scalar(String reason) {
        return new Backend("scalar (" + reason + ")", false);
    }

    private static Backend fallBack(String reason) {
        System.getLogger("io.zonal")
                .log(System.Logger.Level.WARNING, "Zonal runs on its slower scalar kernels: " + reason);
        return scalar(reason);
    }

    private static Optional<String> obstacle() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return Optional.of("start java with --add-modules jdk.incubator.vector for the vector kernels");
        }
        if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
            return Optional.of("the module jdk.management is needed to check this JVM for vector support");
        }
        if (System.getProperty("java.vm.info", "").matches(".*(interpreted mode|emulated-client).*")) {
            return Optional.of("the C2 compiler is off");
        }
        if (!hasFusedMultiplyAdd()) {
            return Optional.of("this JVM or processor has no vector fused multiply-add");
        }
        return VectorPrimitives.bits() < 128 ? Optional.of("vectors are narrower than 128 bits") : Optional.empty();
    }

    /** Without it in hardware, fma is emulated with BigDecimal. Only HotSpot has the flag. */
    private static boolean hasFusedMultiplyAdd() {
        try {
            HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return vm != null && Boolean.parseBoolean(vm.getVMOption("UseFMA").getValue());
        } catch (IllegalArgumentException noSuchFlag) {
            return false;
        }
    }

    /** Returns the name, with the vector width or the reason for falling back. */
    public String description() {
        return description;
    }

    /** Returns the loops of an ensemble, for use by one thread at a time. */
    public LanePrimitives newLanePrimitives() {
        return vector ? new VectorLanePrimitives() : new ScalarLanePrimitives();
    }

    /** Returns the loops, for use by one thread. */
    public Primitives newPrimitives() {
        return vector ? new VectorPrimitives() : new ScalarPrimitives();
    }
}
