package dev.coedpilot.inference;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads from the system loader's complaint what the user can do about it. */
final class NativeLoadAdvice {
    private NativeLoadAdvice() {}

    static String of(Throwable cause, Path cache, Map<String, String> environment) {
        // Containers for machine learning set these for their own PyTorch, and DJL obeys them.
        for (String variable : List.of("PYTORCH_LIBRARY_PATH", "PYTORCH_VERSION")) {
            if (environment.containsKey(variable)) {
                return "unset " + variable + ", which makes DJL pass over the libraries that come with CoEdPilot";
            }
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
            return "install Microsoft's Visual C++ Redistributable";
        }
        if (complaint.contains("failed to map segment")) {
            return "set DJL_CACHE_DIR to a folder on a file system that is not mounted noexec";
        }
        // The rest, libgomp included, comes out of the jars.
        return "delete the folders pytorch and tokenizers in " + cache + ", and the next run unpacks them again";
    }
}
