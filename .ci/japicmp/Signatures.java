import static java.util.stream.Collectors.toSet;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiParameter;
import japicmp.output.OutputFilter;
import java.io.File;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javassist.CtClass;

/**
 * Prints each change to a jar that breaks the source or the binaries of its users, and fails if there is one. It takes
 * the released jar, its class path, the new jar, and its class path.
 */
final class Signatures {
    /** With the interfaces of the core, these are for calling and not for implementing, so they may gain methods. */
    private static final Set<String> ONLY_CALLED = Set.of(
            "io.zonal.api.data.Block",
            "io.zonal.api.data.Kernels",
            "io.zonal.api.data.Samples",
            "io.zonal.api.data.Storage",
            "io.zonal.api.data.Subsample",
            "io.zonal.api.spi.Catalogue",
            "io.zonal.api.spi.Catalogue$Section",
            "io.zonal.api.spi.Coefficient",
            "io.zonal.api.spi.KnownLink");

    private static final Set<JApiCompatibilityChangeType> NEW_ABSTRACT_METHOD = Set.of(
            JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE,
            JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE);

    private final Set<String> faults = new TreeSet<>();

    public static void main(String[] arguments) {
        Signatures signatures = new Signatures();
        signatures.compare(Path.of(arguments[0]), arguments[1], Path.of(arguments[2]), arguments[3]);
        signatures.faults.forEach(System.out::println);
        System.exit(signatures.faults.isEmpty() ? 0 : 1);
    }

    private void compare(Path released, String releasedPath, Path current, String currentPath) {
        Set<String> promised = exports(released);
        Set<String> kept = exports(current);
        promised.stream().filter(name -> !kept.contains(name)).forEach(name -> faults.add(name + ": NOT_EXPORTED"));

        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.setNoAnnotations(true);
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(List.of((released + File.pathSeparator + releasedPath).split(File.pathSeparator)));
        options.setNewClassPath(List.of((current + File.pathSeparator + currentPath).split(File.pathSeparator)));
        List<JApiClass> types = new JarArchiveComparator(options)
                .compare(new JApiCmpArchive(released.toFile(), "old"), new JApiCmpArchive(current.toFile(), "new"));
        Options visible = Options.newDefault();
        visible.setAccessModifier(AccessModifier.PROTECTED);
        new OutputFilter(visible).filter(types);
        types.removeIf(type -> type.getOldClass()
                .filter(old -> promised.contains(old.getPackageName()))
                .isEmpty());
        if (types.isEmpty()) {
            faults.add(released + ": NOTHING_COMPARED");
        }
        types.forEach(this::check);
    }

    /** Returns the packages that everyone can use: all of them, if the jar is not a module. */
    private static Set<String> exports(Path jar) {
        ModuleDescriptor module =
                ModuleFinder.of(jar).findAll().iterator().next().descriptor();
        return module.isAutomatic()
                ? module.packages()
                : module.exports().stream()
                        .filter(export -> !export.isQualified())
                        .map(ModuleDescriptor.Exports::source)
                        .collect(toSet());
    }

    private void check(JApiClass type) {
        check(type, "", type);
        check(type, "", type.getSuperclass());
        type.getInterfaces().forEach(parent -> check(type, " as " + parent.getFullyQualifiedName(), parent));
        type.getFields().forEach(field -> check(type, "." + field.getName(), field));
        type.getConstructors().forEach(constructor -> check(type, ".new" + parameters(constructor), constructor));
        type.getMethods().forEach(method -> {
            String name = "." + method.getName() + parameters(method);
            check(type, name, method);
            check(type, name, method.getReturnType());
            method.getParameters().forEach(parameter -> check(type, name, parameter));
        });
    }

    private void check(JApiClass type, String member, JApiCompatibility element) {
        for (JApiCompatibilityChange change : element.getCompatibilityChanges()) {
            boolean allowed = (change.isBinaryCompatible() && change.isSourceCompatible())
                    || (NEW_ABSTRACT_METHOD.contains(change.getType())
                            && isOnlyCalled(type.getOldClass().orElseThrow()));
            if (!allowed) {
                faults.add(type.getFullyQualifiedName() + member + ": " + change.getType());
            }
        }
    }

    private static boolean isOnlyCalled(CtClass type) {
        return type.getPackageName().equals("io.zonal.api.core")
                ? !type.getSimpleName().equals("SymmetricOperator")
                : ONLY_CALLED.contains(type.getName());
    }

    private static String parameters(JApiBehavior behavior) {
        List<String> types =
                behavior.getParameters().stream().map(JApiParameter::getType).toList();
        return "(" + String.join(", ", types) + ")";
    }
}
