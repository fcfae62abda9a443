package dev.coedpilot.inference.natives;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Windows looks for the libraries that one needs among those that are loaded and on the {@code PATH}, but not beside it.
 * DJL loads CUDA's in the order of their names, which puts cuBLAS before the cuBLASLt that it needs.
 */
public final class LoadOrder {
    private static final Logger LOG = LoggerFactory.getLogger(LoadOrder.class);

    private LoadOrder() {}

    /** Goes over a folder's DLLs until no more will load. If one of the rest is needed, DJL then fails on it. */
    public static void loadAll(Path folder, Consumer<String> load) throws IOException {
        List<String> waiting;
        try (Stream<Path> files = Files.list(folder)) {
            waiting = new ArrayList<>(files.map(file -> file.toAbsolutePath().toString())
                    // The one for Python would load an interpreter from the PATH.
                    .filter(file -> file.endsWith(".dll") && !file.endsWith("torch_python.dll"))
                    .sorted()
                    .toList());
        }
        while (waiting.removeIf(file -> loads(file, load))) {
            LOG.debug("Not yet loaded: {}", waiting);
        }
    }

    private static boolean loads(String file, Consumer<String> load) {
        try {
            load.accept(file);
            return true;
        } catch (UnsatisfiedLinkError needsAnother) {
            return false;
        }
    }
}
