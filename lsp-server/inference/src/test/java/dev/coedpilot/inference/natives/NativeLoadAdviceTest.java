package dev.coedpilot.inference.natives;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.zip.ZipException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The failures that a working machine cannot be made to show. */
class NativeLoadAdviceTest {
    private static final NativeLoadAdvice ON_LINUX = new NativeLoadAdvice("Linux", "6.1", Map.of());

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
        assertThat(ON_LINUX.of(new UnsatisfiedLinkError(complaint), "cache", ""))
                .contains(remedy);
    }

    @Test
    void blamesAVariableThatAsksForAnotherPyTorch() {
        assertThat(new NativeLoadAdvice("Linux", "6.1", Map.of("PYTORCH_VERSION", "2.1.0"))
                        .of(new IOException("Offline mode is enabled."), "cache", ""))
                .startsWith("unset PYTORCH_VERSION");
    }

    @ParameterizedTest
    @CsvSource({
        "C:/Users/ann/.djl.ai, '', install Microsoft's Visual C++",
        "C:/Users/\u5f20\u4f1f/.djl.ai, '', set DJL_CACHE_DIR to a folder whose path is plain ASCII",
        "C:/cache, C:/Users/\u5f20\u4f1f/torch/lib, move C:/Users/"
    })
    void onWindowsAPathThatIsNotAsciiIsSuspectedFirst(String cache, String ownTorch, String remedy) {
        assertThat(new NativeLoadAdvice("Windows 11", "10.0", Map.of())
                        .of(new UnsatisfiedLinkError("c10.dll: Can't find dependent libraries"), cache, ownTorch))
                .startsWith(remedy);
    }

    @ParameterizedTest
    @CsvSource({"12.3, use macOS 15", "14.7.1, use macOS 15", "15.0, delete the folders", "26, delete the folders"})
    void anOlderMacOsIsNamed(String version, String remedy) {
        assertThat(new NativeLoadAdvice("Mac OS X", version, Map.of())
                        .of(new UnsatisfiedLinkError("Symbol not found"), "cache", ""))
                .startsWith(remedy);
    }

    /** Of all the libraries for macOS, DJL's binding needs the newest. Its Mach-O header says which. */
    @Test
    void thatMacOsIsTheOneThatTheBindingWasBuiltFor() throws IOException {
        int buildVersionCommand = 0x32;
        try (InputStream in = getClass().getResourceAsStream("/jnilib/osx-aarch64/cpu/libdjl_torch.dylib")) {
            ByteBuffer header = ByteBuffer.wrap(in.readAllBytes()).order(ByteOrder.LITTLE_ENDIAN);
            int command = 32;
            while (header.getInt(command) != buildVersionCommand) {
                command += header.getInt(command + 4);
            }
            assertThat(header.getInt(command + 12)).isEqualTo(NativeLoadAdvice.MACOS << 16);
        }
    }

    @Test
    void aDamagedJarIsNotBlamedOnTheCache() {
        assertThat(ON_LINUX.of(new ZipException("lib/a.jar is damaged"), "cache", ""))
                .isEqualTo("install CoEdPilot again");
    }
}
