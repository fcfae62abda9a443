package dev.coedpilot.inference.natives;

import ai.djl.util.Platform;
import ai.djl.util.Utils;
import dev.coedpilot.engine.workspace.natives.LibraryCache;
import dev.coedpilot.engine.workspace.natives.PackedLibrary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Unpacks the jars' libraries to where DJL looks for them. DJL would do that itself, but it loads whatever it finds
 * there, and leaves its half-written files behind when it is stopped.
 */
public final class BundledLibraries {
    private static final String TORCH = System.mapLibraryName("torch");
    private static final String BINDING = System.mapLibraryName("djl_torch");

    /** All but the last are only in the jar for Windows. */
    private static final List<String> TOKENIZER = List.of(
            "libwinpthread-1.dll", "libgcc_s_seh-1.dll", "libstdc++-6.dll", System.mapLibraryName("tokenizers"));

    private BundledLibraries() {}

    /** @param hasOwnTorch whether PyTorch's libraries come from elsewhere, so that only DJL's binding is needed */
    public static void provide(boolean hasOwnTorch, LibraryCache.Check check) throws IOException {
        provideTorch(hasOwnTorch, check);
        provideTokenizer(check);
    }

    private static void provideTorch(boolean hasOwnTorch, LibraryCache.Check check) throws IOException {
        Platform platform = Platform.detectPlatform("pytorch");
        String classifier = platform.getClassifier();
        String flavor = hasOwnTorch ? Utils.getEnvOrSystemProperty("PYTORCH_FLAVOR", "cpu") : "cpu";
        Path root = Utils.getEngineCacheDir("pytorch");
        Path folder = root.resolve(String.join("-", platform.getVersion(), flavor, classifier));
        Map<Path, PackedLibrary> files = new LinkedHashMap<>();
        add(
                files,
                folder.resolve(platform.getApiVersion() + "-" + BINDING),
                String.join("/", "jnilib", classifier, flavor, BINDING));
        // To another program's DJL the folder is complete once it has this one, so it comes last.
        List<String> names = Stream.of(platform.getLibraries())
                .sorted(Comparator.comparing(TORCH::equals))
                .toList();
        for (String name : hasOwnTorch ? List.<String>of() : names) {
            add(files, folder.resolve(name), String.join("/", "pytorch/cpu", classifier, name));
        }
        removeLeftovers(root, names);
        new LibraryCache(root).provide(files, check);
    }

    private static void provideTokenizer(LibraryCache.Check check) throws IOException {
        Platform platform = Platform.detectPlatform("tokenizers");
        Path root = Utils.getEngineCacheDir("tokenizers");
        Path folder = root.resolve(String.join("-", platform.getVersion(), "cpu", platform.getClassifier()))
                .resolve(Objects.requireNonNullElse(platform.getCudaArch(), ""));
        Map<Path, PackedLibrary> files = new LinkedHashMap<>();
        for (String name : TOKENIZER) {
            add(files, folder.resolve(name), String.join("/", "native/lib", platform.getClassifier(), "cpu", name));
        }
        removeLeftovers(root, TOKENIZER);
        new LibraryCache(root).provide(files, check);
    }

    private static void add(Map<Path, PackedLibrary> files, Path file, String resource) throws IOException {
        PackedLibrary.find(resource).ifPresent(library -> files.put(file, library));
    }

    /**
     * Those of releases that let DJL unpack. It marks its temporary folders in no way, so one goes only if it holds
     * nothing but these libraries, and nobody has written to it for a day.
     */
    static void removeLeftovers(Path root, List<String> names) {
        for (File folder : children(root.toFile())) {
            if (folder.getName().matches("tmp\\d+")
                    && Files.isDirectory(folder.toPath(), LinkOption.NOFOLLOW_LINKS)
                    && LibraryCache.isStale(folder.toPath())
                    && children(folder).stream()
                            .allMatch(file -> names.contains(file.getName()) && LibraryCache.isStale(file.toPath()))) {
                children(folder).forEach(File::delete);
                folder.delete();
            }
        }
    }

    private static List<File> children(File folder) {
        return List.of(Objects.requireNonNullElse(folder.listFiles(), new File[0]));
    }
}
