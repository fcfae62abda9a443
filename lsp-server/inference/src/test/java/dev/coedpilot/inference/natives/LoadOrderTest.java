package dev.coedpilot.inference.natives;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadOrderTest {
    /** The loader stands in for that of Windows, which finds only what is loaded already. */
    @Test
    void eachLibraryComesAfterThoseThatItNeeds(@TempDir Path folder) throws IOException {
        Map<String, List<String>> needs = Map.of(
                "cublas.dll", List.of("cublasLt.dll"),
                "cublasLt.dll", List.of("cudart.dll"),
                "cudart.dll", List.of(),
                "nvrtc.dll", List.of("absent.dll"),
                "torch.lib", List.of(),
                "torch_python.dll", List.of());
        for (String name : needs.keySet()) {
            Files.createFile(folder.resolve(name));
        }
        List<String> loaded = new ArrayList<>();
        LoadOrder.loadAll(folder, file -> {
            String name = Path.of(file).getFileName().toString();
            if (!loaded.containsAll(needs.get(name))) {
                throw new UnsatisfiedLinkError("Can't find dependent libraries");
            }
            loaded.add(name);
        });

        assertThat(loaded).containsExactly("cudart.dll", "cublasLt.dll", "cublas.dll");
    }
}
