package dev.coedpilot.engine.workspace.natives;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A native library in a jar, whose directory has its size and checksum. */
public record PackedLibrary(Path jar, String name, long size, long checksum, FileTime time) {
    private static final int BUFFER_BYTES = 1 << 16;

    /** Empty if no jar on the class path has it. */
    public static Optional<PackedLibrary> find(String name) throws IOException {
        String address = String.valueOf(PackedLibrary.class.getResource("/" + name));
        if (!address.startsWith("jar:file:")) {
            return Optional.empty();
        }
        URI jar = URI.create(address.substring("jar:".length(), address.lastIndexOf("!/")));
        // A jar on a network share of Windows has a host, which only a Path can take.
        return Optional.of(in(jar.getAuthority() == null ? new File(jar).toPath() : Path.of(jar), name));
    }

    static PackedLibrary in(Path jar, String name) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry entry = zip.getEntry(name);
            return new PackedLibrary(jar, name, entry.getSize(), entry.getCrc(), entry.getLastModifiedTime());
        }
    }

    /** @throws ZipException if the jar itself is damaged */
    void copyTo(OutputStream out) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile());
                InputStream in = zip.getInputStream(zip.getEntry(name))) {
            if (copy(in, out) != checksum) {
                throw new ZipException("wrong checksum");
            }
        } catch (ZipException | EOFException e) {
            ZipException named = new ZipException(jar + " is damaged");
            named.addSuppressed(e);
            throw named;
        }
    }

    boolean hasTheBytesOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return copy(in, OutputStream.nullOutputStream()) == checksum;
        }
    }

    /** Gives the checksum of what it has copied. */
    private static long copy(InputStream in, OutputStream out) throws IOException {
        CRC32 sum = new CRC32();
        byte[] buffer = new byte[BUFFER_BYTES];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            sum.update(buffer, 0, count);
            out.write(buffer, 0, count);
        }
        return sum.getValue();
    }
}
