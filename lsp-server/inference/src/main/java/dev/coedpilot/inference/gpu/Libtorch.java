package dev.coedpilot.inference.gpu;

import dev.coedpilot.inference.DjlRuntime;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder with PyTorch's libraries: {@code torch/lib} of a Python package, or {@code lib} of a libtorch archive. */
public record Libtorch(Path folder) {
    private static final Pattern PACKAGE_VERSION = Pattern.compile("(?m)^__version__ = '(.+)'");

    private static final Pattern LIBRARY = Pattern.compile("\\.(dll|so[.\\d]*)$");

    /** Why it cannot run the model on a GPU, as far as its files tell. */
    public Optional<String> flaw() {
        if (!Files.isRegularFile(folder.resolve(System.mapLibraryName("torch")))) {
            return Optional.of(folder + " has no " + System.mapLibraryName("torch"));
        }
        Optional<String> other =
                version().filter(version -> !version.matches(Pattern.quote(DjlRuntime.PYTORCH_VERSION) + "(\\+.*)?"));
        if (other.isPresent()) {
            return Optional.of(
                    folder + " is PyTorch " + other.get() + ", and only " + DjlRuntime.PYTORCH_VERSION + " will do");
        }
        return Files.isRegularFile(folder.resolve(System.mapLibraryName("torch_cuda")))
                ? libraries()
                        .filter(LibraryHeader::isCutShort)
                        .findFirst()
                        .map(file -> file + " is cut short, so PyTorch must be installed again")
                : Optional.of(folder + " is a build of PyTorch without CUDA");
    }

    /** On Linux, pip puts CUDA's own into {@code nvidia/NAME/lib} beside the package. */
    private Stream<Path> libraries() {
        return Stream.concat(
                        Stream.of(folder),
                        children(folder.resolve("../../nvidia").normalize()).map(part -> part.resolve("lib")))
                .flatMap(Libtorch::children)
                .filter(file -> LIBRARY.matcher(file.getFileName().toString()).find());
    }

    private static Stream<Path> children(Path folder) {
        return Stream.ofNullable(folder.toFile().listFiles())
                .flatMap(Stream::of)
                .sorted()
                .map(File::toPath);
    }

    private Optional<String> version() {
        return beside("version.py")
                .flatMap(source -> PACKAGE_VERSION.matcher(source).results().findFirst())
                .map(found -> found.group(1))
                .or(() -> beside("build-version").map(String::strip));
    }

    private Optional<String> beside(String name) {
        try {
            return Optional.of(Files.readString(folder.resolveSibling(name)));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }
}
