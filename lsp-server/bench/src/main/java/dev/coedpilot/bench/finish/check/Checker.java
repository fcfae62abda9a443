package dev.coedpilot.bench.finish.check;

import java.io.IOException;
import java.util.List;
import java.util.Set;

/** A compiler that reads a checkout with some files in other texts. It never writes to the checkout. */
public interface Checker extends AutoCloseable {
    /** The files of the clean checkout in which it reports errors. */
    Set<String> paths();

    /** All errors in these files, and perhaps those of others. It goes on past every error. */
    List<Problem> errors(Overlay state, Set<String> paths);

    /** The tokens of a name in these files, as far as it can resolve them. */
    List<Binding> bindings(Overlay state, Set<String> paths, String name);

    @Override
    void close() throws IOException;
}
