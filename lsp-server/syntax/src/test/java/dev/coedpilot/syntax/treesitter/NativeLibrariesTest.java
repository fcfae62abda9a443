package dev.coedpilot.syntax.treesitter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.syntax.ParserUnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NativeLibrariesTest {
    private static final String NAME = "tree-sitter-go";

    private final String resource = NativeLibraries.platformFile(NAME).orElseThrow();

    @TempDir
    Path cache;

    @ParameterizedTest
    @EnumSource
    void everyGrammarLoads(NativeGrammar grammar) {
        assertThat(new Grammar(grammar).parse("a").text()).isEqualTo("a");
    }

    @Test
    void aLibraryIsUnpackedOnce() throws IOException {
        Path file = unpack();
        Path link = Files.createLink(cache.resolve("link"), file);

        assertThat(unpack()).isEqualTo(file).startsWith(cache.resolve("coedpilot"));
        assertThat(Files.isSameFile(file, link)).isTrue();
    }

    @Test
    void oneThatWasCutShortIsReplaced() throws IOException {
        byte[] whole = Files.readAllBytes(unpack());
        Files.write(unpack(), Arrays.copyOf(whole, whole.length / 2));

        assertThat(unpack()).hasBinaryContent(whole);
    }

    @Test
    void manyAtOnceEachFindItWholeAndLeaveOneFile() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(8);
        Callable<byte[]> read = () -> Files.readAllBytes(unpack());
        try {
            for (Future<byte[]> seen : threads.invokeAll(Collections.nCopies(8, read))) {
                assertThat(unpack()).hasBinaryContent(seen.get());
            }
        } finally {
            threads.shutdown();
        }
        try (Stream<Path> files = Files.walk(cache)) {
            assertThat(files.filter(Files::isRegularFile)).containsExactly(unpack());
        }
    }

    /** It lies under a file, as permissions would not stop a test that runs as root. */
    @Test
    void aCacheThatCannotBeWrittenIsNamed() throws IOException {
        String folder = Files.createFile(cache.resolve("file")).toString();

        assertThatThrownBy(() -> new NativeLibraries(folder).load(NAME, "Go cannot be parsed"))
                .isInstanceOf(ParserUnavailableException.class)
                .hasMessageContainingAll("Go cannot be parsed", folder, "XDG_CACHE_HOME");
    }

    @Test
    void nothingIsUnpackedIntoTheWorkingFolder() {
        assertThatThrownBy(() -> new NativeLibraries("?/.cache").load(NAME, "")).hasMessageContaining("no home folder");
        assertThat(Path.of("?")).doesNotExist();
    }

    private Path unpack() throws IOException {
        return new NativeLibraries(cache.toString()).unpack(NAME, resource).resolve(resource);
    }
}
