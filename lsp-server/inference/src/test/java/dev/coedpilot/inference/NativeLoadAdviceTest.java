package dev.coedpilot.inference;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The failures that a working machine cannot be made to show. */
class NativeLoadAdviceTest {
    private static final Path CACHE = Path.of("cache");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            libtokenizers.so: /lib64/libc.so.6: version `GLIBC_2.34' not found           | glibc 2.34
            libc10.so: /lib64/libstdc++.so.6: version `GLIBCXX_3.4.26' not found         | libstdc++
            libc10.so: Error loading shared library ld-linux-x86-64.so.2                 | glibc 2.34
            libc10.so: libstdc++.so.6: cannot open shared object file                    | install libstdc++
            libtorch_cpu.so: libgomp-98b21ff3.so.1: cannot open shared object file       | delete the folders
            c10.dll: Can't find dependent libraries                                      | Visual C++
            libc10.so: failed to map segment from shared object                          | noexec
            """)
    void readsTheLoadersComplaint(String complaint, String remedy) {
        assertThat(NativeLoadAdvice.of(new UnsatisfiedLinkError(complaint), CACHE, Map.of()))
                .contains(remedy);
    }

    @Test
    void blamesAVariableThatAsksForAnotherPyTorch() {
        assertThat(NativeLoadAdvice.of(
                        new IOException("Offline mode is enabled."), CACHE, Map.of("PYTORCH_VERSION", "2.1.0")))
                .startsWith("unset PYTORCH_VERSION");
    }
}
