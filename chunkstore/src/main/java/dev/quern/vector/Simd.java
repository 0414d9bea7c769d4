package dev.quern.vector;

/**
 * Chooses between a kernel's scalar form and its Vector API twin. Twins are compiled apart, in {@code src/main/simd},
 * and loaded by name, since the API's module may be absent.
 */
public final class Simd {
    /** The oldest JDK on which the twins were measured to be faster. On JDK 17 they are slower. */
    private static final int MIN_JDK = 25;

    private static final String MODULE = "jdk.incubator.vector";

    /** The run that trains an AOT cache sets the property, since a cache cannot hold a module that was loaded late. */
    private static final boolean ENABLED =
            Runtime.version().feature() >= MIN_JDK && !Boolean.getBoolean("quern.scalar") && loadModule();

    private Simd() {}

    /**
     * Starting the JVM with {@code --add-modules} would print a warning before every command, so the launcher opens the JDK's own module loader instead.
     */
    private static boolean loadModule() {
        if (ModuleLayer.boot().findModule(MODULE).isPresent()) {
            return true;
        }
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, MODULE);
            return true;
        } catch (ReflectiveOperationException notOpenedOrNotInstalled) {
            return false;
        }
    }

    /**
     * The twin, which lies beside the interface and has its name after "Vector", or else the scalar form.
     *
     * @param arguments for the twin's only constructor
     */
    public static <T> T choose(Class<T> kernel, T scalar, Object... arguments) {
        if (!ENABLED) {
            return scalar;
        }
        String twin = kernel.getPackageName() + ".Vector" + kernel.getSimpleName();
        try {
            return kernel.cast(Class.forName(twin).getConstructors()[0].newInstance(arguments));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot load " + twin, e);
        }
    }
}
