package dev.coedpilot.inference;

import ai.djl.engine.Engine;
import ai.djl.huggingface.tokenizers.jni.LibUtils;
import ai.djl.util.Utils;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.natives.LibraryCache;
import dev.coedpilot.inference.natives.BundledLibraries;
import dev.coedpilot.inference.natives.LoadOrder;
import dev.coedpilot.inference.natives.NativeLoadAdvice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Starts DJL, offline. Nothing may touch a DJL class before {@link #start}. */
public final class DjlRuntime {
    /** The only version that DJL's binding can run on. */
    public static final String PYTORCH_VERSION = "2.7.1";

    /** Names the libraries that this JVM has loaded, as it can load no others after them. */
    private static final String LOADED = "coedpilot.libtorch.loaded";

    private static final Pattern SCRIPT_ERROR = Pattern.compile("^[\\w.]+(Error|Exception): ");

    private DjlRuntime() {}

    /**
     * Loads the native libraries, after unpacking them if need be, and says which they are.
     *
     * @throws BadInputException with the cause and its remedy
     */
    public static String start() {
        return start(Placement.CPU);
    }

    /** The same with the placement's own libraries, if it has some. They must have been tried in another process. */
    public static String start(Placement placement) {
        return start(placement, LibraryCache.Check.QUICK);
    }

    public static String start(Placement placement, LibraryCache.Check check) {
        placement.libtorch().ifPresent(DjlRuntime::choose);
        goOffline(System.getenv());
        String platform = platform(System.getProperty("os.name"), System.getProperty("os.arch"));
        requireNatives(platform);

        String cache = "DJL's cache";
        String libraries = Utils.getEnvOrSystemProperty("PYTORCH_LIBRARY_PATH", "");
        try {
            cache = Utils.getEngineCacheDir().toString();
            System.setProperty(LOADED, libraries);
            BundledLibraries.provide(!libraries.isEmpty(), check);
            if (platform.startsWith("win") && placement.libtorch().isPresent()) {
                LoadOrder.loadAll(placement.libtorch().get(), System::load);
            }
            String version = Engine.getEngine("PyTorch").getVersion();
            // The tokenizer has a library of its own, whose failure would otherwise be blamed on the pack.
            LibUtils.checkStatus();
            return "PyTorch " + version + " for " + platform
                    + (libraries.isEmpty() ? ", unpacked in " + cache : ", from " + libraries);
        } catch (IOException | RuntimeException | LinkageError e) {
            throw new BadInputException(
                    "cannot load the PyTorch native libraries: " + rootCause(e) + "; "
                            + NativeLoadAdvice.onThisMachine().of(innermost(e), cache, libraries),
                    e);
        }
    }

    private static void choose(Path libtorch) {
        if (System.getenv("PYTORCH_LIBRARY_PATH") != null) {
            throw new BadInputException("unset PYTORCH_LIBRARY_PATH, which makes DJL pass over " + libtorch);
        }
        if (!System.getProperty(LOADED, libtorch.toString()).equals(libtorch.toString())) {
            throw new BadInputException("this process has other PyTorch libraries loaded, so restart it");
        }
        System.setProperty("PYTORCH_LIBRARY_PATH", libtorch.toString());
        // DJL has this one binding for CUDA. It calls only PyTorch, so a build for any CUDA 12 will do.
        System.setProperty("PYTORCH_FLAVOR", "cu128");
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

    /**
     * One line of the innermost message, as DJL wraps errors deeply and libtorch adds a trace to them. That is the first,
     * but for TorchScript, which names the cause after its traceback.
     */
    public static String rootCause(Throwable error) {
        List<String> lines = innermost(error).toString().lines().toList();
        return lines.stream()
                .skip(1)
                .filter(SCRIPT_ERROR.asPredicate())
                .findFirst()
                .orElse(lines.get(0));
    }

    private static Throwable innermost(Throwable error) {
        return error.getCause() == null ? error : innermost(error.getCause());
    }
}
