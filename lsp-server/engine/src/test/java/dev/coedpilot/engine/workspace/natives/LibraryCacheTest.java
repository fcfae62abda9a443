package dev.coedpilot.engine.workspace.natives;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.workspace.natives.LibraryCache.Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryCacheTest {
    private static final String CODE = "machine code";

    @TempDir
    Path scratch;

    private Path root;
    private Path file;
    private PackedLibrary library;

    @BeforeEach
    void pack() throws IOException {
        root = scratch.resolve("cache");
        file = root.resolve("1.0/liba.so");
        library = packed("a.jar");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "machine", "machine code and more", "MACHINE code"})
    void aDamagedFileIsUnpackedAgain(String damaged) throws IOException {
        provide(Check.QUICK);
        Files.writeString(file, damaged);
        provide(Check.QUICK);

        assertThat(file).hasContent(CODE);
        assertThat(root.toFile().list()).containsExactly("1.0");
    }

    @Test
    void onlyAFullCheckReadsAFileThatHasKeptItsSizeAndTime() throws IOException {
        provide(Check.QUICK);
        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(Files.writeString(file, "MACHINE code"), time);

        provide(Check.QUICK);
        assertThat(file).hasContent("MACHINE code");
        provide(Check.FULL);
        assertThat(file).hasContent(CODE);
    }

    @Test
    void aWholeFileOfAnotherProgramsIsKept() throws IOException {
        Files.createDirectories(file.getParent());
        Path link = Files.createLink(scratch.resolve("link"), Files.writeString(file, CODE));
        provide(Check.QUICK);

        assertThat(Files.isSameFile(file, link)).isTrue();
    }

    @Test
    void aDamagedJarIsNamedAndNoneOfTheSetAppears() throws IOException {
        PackedLibrary damaged = packed("b.jar");
        byte[] bytes = Files.readAllBytes(damaged.jar());
        bytes[new String(bytes, ISO_8859_1).indexOf(CODE)] = 'M';
        Files.write(damaged.jar(), bytes);
        Map<Path, PackedLibrary> both = new LinkedHashMap<>(Map.of(file, library));
        both.put(file.resolveSibling("libb.so"), damaged);

        assertThatThrownBy(() -> new LibraryCache(root).provide(both, Check.QUICK))
                .isInstanceOf(ZipException.class)
                .hasMessageEndingWith("b.jar is damaged");
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void aDraftStaysWhileItsProcessLivesAndGoesOnceThatIsKilled() throws IOException {
        Process writer = startWriter();
        try {
            provide(Check.QUICK);
            assertThat(root).isDirectoryContaining("glob:**.part");
        } finally {
            writer.destroyForcibly().onExit().join();
        }
        Files.writeString(root.resolve("download.part"), "another program's");
        provide(Check.QUICK);

        assertThat(root.toFile().list()).containsExactlyInAnyOrder("1.0", "download.part");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aProcessThatIsToldToStopTakesItsDraftAlong() throws IOException {
        Process writer = startWriter();
        writer.toHandle().destroy();
        writer.onExit().join();

        assertThat(root).isEmptyDirectory();
    }

    /** Stays in the middle of unpacking. */
    static final class Writer {
        public static void main(String[] args) throws IOException {
            try (Draft draft = new Draft(Path.of(args[0]))) {
                draft.write(PackedLibrary.in(Path.of(args[1]), "liba.so"));
                System.out.println();
                System.in.read();
            }
        }
    }

    private Process startWriter() throws IOException {
        Process writer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        root.toString(),
                        library.jar().toString())
                .start();
        assertThat(writer.getInputStream().read()).isNotNegative();
        assertThat(root).isDirectoryContaining("glob:**.part");
        return writer;
    }

    private void provide(Check check) throws IOException {
        new LibraryCache(root).provide(Map.of(file, library), check);
    }

    private PackedLibrary packed(String name) throws IOException {
        Path jar = scratch.resolve(name);
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            ZipEntry entry = new ZipEntry("liba.so");
            entry.setTime(1_000_000_000_000L);
            out.setLevel(Deflater.NO_COMPRESSION);
            out.putNextEntry(entry);
            out.write(CODE.getBytes(UTF_8));
        }
        return PackedLibrary.in(jar, "liba.so");
    }
}
