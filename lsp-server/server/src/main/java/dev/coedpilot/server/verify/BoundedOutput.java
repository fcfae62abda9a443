package dev.coedpilot.server.verify;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the start of a command's output, where compilers print errors, and the end, where build tools do. */
final class BoundedOutput {
    private static final Logger LOG = LoggerFactory.getLogger(BoundedOutput.class);
    private static final int PART_BYTES = 4 << 20;

    private final ByteArrayOutputStream start = new ByteArrayOutputStream();
    private ByteArrayOutputStream beforeEnd = new ByteArrayOutputStream();
    private ByteArrayOutputStream end = new ByteArrayOutputStream();
    private boolean isCut;

    void readFrom(InputStream in) {
        byte[] buffer = new byte[8192];
        try (in) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                add(buffer, count);
            }
        } catch (IOException e) {
            LOG.debug("The command's output was closed", e);
        }
    }

    private synchronized void add(byte[] bytes, int count) {
        if (end.size() >= PART_BYTES) {
            isCut |= beforeEnd.size() > 0;
            beforeEnd = end;
            end = new ByteArrayOutputStream();
        }
        (start.size() < PART_BYTES ? start : end).write(bytes, 0, count);
    }

    synchronized boolean isCut() {
        return isCut;
    }

    synchronized byte[] bytes() {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        all.writeBytes(start.toByteArray());
        if (isCut) {
            all.write('\n');
        }
        all.writeBytes(beforeEnd.toByteArray());
        all.writeBytes(end.toByteArray());
        return all.toByteArray();
    }
}
