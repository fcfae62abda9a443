package dev.coedpilot.bench.examples;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.engine.fitted.Features;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file of tab-separated examples under a line of names. Several threads may add to it. */
public final class Table implements AutoCloseable {
    private final PrintWriter out;
    private boolean hasHeader;

    public Table(Path file) throws IOException {
        out = new PrintWriter(Files.newBufferedWriter(file));
    }

    /** @param step tells the examples of one prediction from the commit's others */
    public void add(Commit commit, int step, Features row) {
        // A commit may be done twice, from different first hunks.
        add(
                commit.repository(),
                commit.id().substring(0, 10) + "-"
                        + commit.hunks().get(0).place().range().start(),
                step,
                row);
    }

    public void add(String source, String id, int step, Features row) {
        StringBuilder line = new StringBuilder(source + "\t" + id + "\t" + step);
        for (int index = 0; index < row.size(); index++) {
            float value = row.value(index);
            line.append('\t').append(value == (int) value ? Integer.toString((int) value) : Float.toString(value));
        }
        synchronized (this) {
            if (!hasHeader) {
                out.println("repository\tcommit\tstep\t" + String.join("\t", row.names()));
                hasHeader = true;
            }
            out.println(line);
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
        if (out.checkError()) {
            throw new IOException("could not write all examples");
        }
    }
}
