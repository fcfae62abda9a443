package dev.coedpilot.inference.gpu;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads from the start of a 64-bit library how long the file must be. Others' libraries come with no checksum. */
final class LibraryHeader {
    private static final int BYTES = 4096;
    private static final int ELF = 0x464C457F;
    private static final short MZ = 0x5A4D;
    private static final int PE_SECTION_BYTES = 40;

    private LibraryHeader() {}

    /** False for what is no library at all, which the system's loader refuses without harm. */
    static boolean isCutShort(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer header = ByteBuffer.wrap(in.readNBytes(BYTES)).order(ByteOrder.LITTLE_ENDIAN);
            return header.limit() >= Integer.BYTES && promisesMore(header, Files.size(file));
        } catch (IOException unreadable) {
            return false;
        }
    }

    private static boolean promisesMore(ByteBuffer header, long size) {
        try {
            return header.getInt(0) == ELF
                    ? endOfElf(header) > size
                    : header.getShort(0) == MZ && endOfPe(header) > size;
        } catch (IndexOutOfBoundsException beyondWhatWasRead) {
            return size < BYTES;
        }
    }

    /** The table of sections usually comes last, but patchelf, which pip's builds went through, adds segments after it. */
    private static long endOfElf(ByteBuffer header) {
        long end = header.getLong(0x28) + (long) header.getChar(0x3A) * header.getChar(0x3C);
        for (int index = 0; index < header.getChar(0x38); index++) {
            int segment = (int) header.getLong(0x20) + index * header.getChar(0x36);
            end = Math.max(end, header.getLong(segment + 0x08) + header.getLong(segment + 0x20));
        }
        return end;
    }

    private static long endOfPe(ByteBuffer header) {
        int signature = header.getInt(0x3C);
        int sections = signature + 24 + header.getChar(signature + 20);
        long end = 0;
        for (int index = 0; index < header.getChar(signature + 6); index++) {
            int section = sections + index * PE_SECTION_BYTES;
            end = Math.max(
                    end,
                    Integer.toUnsignedLong(header.getInt(section + 20))
                            + Integer.toUnsignedLong(header.getInt(section + 16)));
        }
        return end;
    }
}
