package dev.coedpilot.inference;

import ai.djl.engine.Engine;
import ai.djl.huggingface.tokenizers.jni.LibUtils;
import ai.djl.util.Utils;
import dev.coedpilot.engine.workspace.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Starts DJL, offline. Nothing may touch a DJL class before {@link #start}. */
public final class DjlRuntime {
    /** The small matrices of this model gain nothing from more. */
    private static final int MAX_THREADS = 4;

    private static final String THREADS = "ai.djl.pytorch.num_threads";

    private DjlRuntime() {}

    /**
     * Loads the native libraries, after unpacking them if need be, and says which they are.
     *
     * @throws BadInputException with the cause and its remedy
     */
    public static String start() {
        goOffline(System.getenv());
        String platform = platform(System.getProperty("os.name"), System.getProperty("os.arch"));
        requireNatives(platform);
        // libtorch's threads spin while they wait for each other, so one busy core would slow them all threefold.
        int threads = Math.min(Math.max(Runtime.getRuntime().availableProcessors() - 1, 1), MAX_THREADS);
        System.getProperties().putIfAbsent(THREADS, Integer.toString(threads));
        Path cache = Utils.getEngineCacheDir();
        try {
            String version = Engine.getEngine("PyTorch").getVersion();
            // The tokenizer has a library of its own, whose failure would otherwise be blamed on the pack.
            LibUtils.checkStatus();
            return "PyTorch " + version + " for " + platform + ", unpacked in " + cache;
        } catch (RuntimeException | LinkageError e) {
            throw new BadInputException(
                    "cannot load the PyTorch native libraries: " + rootCause(e) + "; "
                            + NativeRemedy.of(innermost(e), cache, System.getenv()),
                    e);
        }
    }

    static int threads() {
        return Integer.getInteger(THREADS, 1);
    }

    /** By default DJL asks the cloud metadata service where it runs, reports that, and downloads libraries. */
    static void goOffline(Map<String, String> environment) {
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
        for (String variable : List.of("DJL_OFFLINE", "OPT_OUT_TRACKING")) {
            // These win over the properties, and a JVM cannot change them.
            if (!Boolean.parseBoolean(environment.getOrDefault(variable, "true"))) {
                throw new BadInputException("the environment variable " + variable
                        + " would let DJL go online; unset it or set it to true");
            }
        }
    }

    /** DJL's name for a platform. */
    static String platform(String osName, String architecture) {
        String system = osName.startsWith("Windows")
                ? "win"
                : osName.startsWith("Mac") ? "osx" : osName.toLowerCase(Locale.ROOT);
        String platform = system + "-" + (architecture.equals("amd64") ? "x86_64" : architecture);
        if (!Set.of("linux-x86_64", "linux-aarch64", "osx-aarch64", "win-x86_64")
                .contains(platform)) {
            throw new BadInputException("unsupported platform: " + osName + " on " + architecture
                    + " (the model runs on Linux on x86-64 or Arm, macOS on Arm, and Windows on x86-64)");
        }
        return platform;
    }

    static void requireNatives(String platform) {
        if (DjlRuntime.class.getResource("/pytorch/cpu/" + platform + "/" + System.mapLibraryName("torch")) == null
                || DjlRuntime.class.getResource("/jnilib/pytorch.properties") == null) {
            throw new BadInputException("this build has no native libraries for " + platform
                    + "; unpack the archive for that platform, or build on this machine");
        }
    }

    /** The first line of the innermost message, as DJL wraps errors deeply and libtorch adds a trace to them. */
    static String rootCause(Throwable error) {
        return innermost(error).toString().lines().findFirst().orElse("");
    }

    private static Throwable innermost(Throwable error) {
        return error.getCause() == null ? error : innermost(error.getCause());
    }
}
