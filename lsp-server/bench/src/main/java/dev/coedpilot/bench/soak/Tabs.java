package dev.coedpilot.bench.soak;

import dev.coedpilot.bench.client.Buffer;
import dev.coedpilot.bench.client.ServerProcess;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/** The open files. Opening one too many closes the one unused for longest, which is mostly saved first. */
final class Tabs {
    private static final int MAX_OPEN = 12;

    private final ServerProcess server;
    private final Random random;
    private final Map<Path, Buffer> open = new LinkedHashMap<>();
    private int changesInClosed;
    private int opened;

    Tabs(ServerProcess server, Random random) {
        this.server = server;
        this.random = random;
    }

    Buffer show(Path file) {
        Buffer buffer = open.remove(file);
        if (buffer == null) {
            buffer = new Buffer(server, file);
            opened++;
        }
        open.put(file, buffer);
        if (open.size() > MAX_OPEN) {
            close(open.keySet().iterator().next());
        }
        return buffer;
    }

    int changes() {
        return changesInClosed
                + open.values().stream().mapToInt(Buffer::changes).sum();
    }

    int opened() {
        return opened;
    }

    private void close(Path file) {
        Buffer buffer = open.remove(file);
        if (buffer.changes() > 0 && random.nextInt(5) > 0) {
            buffer.save();
        }
        buffer.close();
        changesInClosed += buffer.changes();
    }
}
