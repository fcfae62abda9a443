package dev.coedpilot.inference.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibtorchTest {
    /** DJL's bindings serve as real libraries of each format. */
    @ParameterizedTest
    @CsvSource({
        "linux-x86_64/cu128/libdjl_torch.so, torch/lib/libc10_cuda.so",
        "linux-x86_64/cu128/libdjl_torch.so, nvidia/cublas/lib/libcublas.so.12",
        "win-x86_64/cu128/djl_torch.dll, torch/lib/cublas64_12.dll"
    })
    void aLibraryThatIsCutShortIsNamed(String sample, String path, @TempDir Path packages) throws IOException {
        Libtorch libtorch = new Libtorch(Files.createDirectories(packages.resolve("torch/lib")));
        Path file = packages.resolve(path);
        Files.createDirectories(file.getParent());
        byte[] whole;
        try (InputStream in = getClass().getResourceAsStream("/jnilib/" + sample)) {
            whole = in.readAllBytes();
        }
        for (String name : List.of("torch", "torch_cuda")) {
            Files.write(libtorch.folder().resolve(System.mapLibraryName(name)), whole);
        }
        Files.write(file, whole);
        assertThat(libtorch.flaw()).isEmpty();

        for (int length : List.of(whole.length - 1, whole.length / 2, 100, 10)) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThat(libtorch.flaw()).contains(file + " is cut short, so PyTorch must be installed again");
        }
    }
}
