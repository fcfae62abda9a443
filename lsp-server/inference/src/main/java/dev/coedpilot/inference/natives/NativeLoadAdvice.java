package dev.coedpilot.inference.natives;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipException;

/** Reads from the system loader's complaint what the user can do about it. */
public record NativeLoadAdvice(String osName, String osVersion, Map<String, String> environment) {
    private static final String ASCII_CACHE = "set DJL_CACHE_DIR to a folder whose path is plain ASCII";

    /** The newest that any of the libraries for macOS was built for. */
    static final int MACOS = 15;

    public static NativeLoadAdvice onThisMachine() {
        return new NativeLoadAdvice(System.getProperty("os.name"), System.getProperty("os.version"), System.getenv());
    }

    /** @param ownTorch the folder of the user's own PyTorch, or nothing */
    public String of(Throwable cause, String cache, String ownTorch) {
        // Containers for machine learning set these for their own PyTorch, and DJL obeys them.
        for (String variable : List.of("PYTORCH_LIBRARY_PATH", "PYTORCH_VERSION")) {
            if (environment.containsKey(variable)) {
                return "unset " + variable + ", which makes DJL pass over the libraries that come with CoEdPilot";
            }
        }
        if (cause instanceof ZipException) {
            return "install CoEdPilot again";
        }
        if (cause instanceof InvalidPathException) {
            return ASCII_CACHE;
        }
        if (cause instanceof IOException) {
            return "make " + cache + " writable, with 500 MB free, or set DJL_CACHE_DIR to a folder that is";
        }
        String complaint = String.valueOf(cause.getMessage());
        if (complaint.contains("GLIBC") || complaint.contains("CXXABI") || complaint.contains("ld-linux")) {
            return "use a Linux with glibc 2.34 or later and its libstdc++, such as Debian 12 or Ubuntu 22.04";
        }
        if (complaint.contains("libstdc++.so.6: cannot open")) {
            return "install libstdc++ (the package libstdc++6 on Debian and Ubuntu)";
        }
        if (complaint.contains("Can't find dependent libraries")) {
            // Java says the same of a path that it cannot spell in the system's code page.
            String runtime = "install Microsoft's Visual C++ Redistributable";
            if (!US_ASCII.newEncoder().canEncode(cache)) {
                return ASCII_CACHE + ", and if that does not help, " + runtime;
            }
            return US_ASCII.newEncoder().canEncode(ownTorch)
                    ? runtime
                    : "move " + ownTorch + " to a path that is plain ASCII, and if that does not help, " + runtime;
        }
        if (osName.startsWith("Mac")
                && osVersion.matches("\\d{1,9}(\\..*)?")
                && Integer.parseInt(osVersion.replaceFirst("\\..*", "")) < MACOS) {
            return "use macOS " + MACOS + " or later, for which the libraries were built, and not " + osVersion;
        }
        if (complaint.contains("failed to map segment")) {
            return "set DJL_CACHE_DIR to a folder on a file system that is not mounted noexec";
        }
        // The rest, libgomp included, comes out of the jars. DJL also loads any stray library beside them.
        return "delete the folders pytorch and tokenizers in " + cache + ", and the next run unpacks them again";
    }
}
