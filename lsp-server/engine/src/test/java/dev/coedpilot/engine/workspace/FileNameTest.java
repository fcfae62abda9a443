package dev.coedpilot.engine.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FileNameTest {
    @Test
    void tellsCopiesAndBuiltFilesFromSources() {
        assertThat(List.of(
                        "vendor/a.go",
                        "src/_vendor/a.py",
                        "third-party/a.c",
                        "web/dist/a.js",
                        "a.pb.go",
                        "a.min.css",
                        "a-umd.js",
                        "a.esm.prod.mjs"))
                .allMatch(FileName::isCopiedOrBuilt);
        assertThat(List.of("distance/a.go", "vendor.py", "resource-bundle.ts", "min.js", "app.bundle.d/a.py"))
                .noneMatch(FileName::isCopiedOrBuilt);
    }
}
