package dev.coedpilot.engine.syntax.outline;

import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.FileName;
import java.util.Optional;
import java.util.Set;

/** What the lines of one text are. */
public sealed interface Outline permits ParsedOutline, LexicalOutline {
    /** How far a declared name reaches. */
    enum Reach {
        /** A parameter or another name that is bound in passing. */
        LOCAL,
        NESTED,
        TOP_LEVEL
    }

    /** It parses the file, and falls back on its lines if no language reads it or it has syntax errors. */
    static Outline of(Sources sources, String path, Text text) {
        return sources.parseSound(path, text)
                .<Outline>map(ParsedOutline::new)
                .orElseGet(() -> lexical(FileName.of(path).extension(), text));
    }

    /** For a fragment of a file, and for threads that must not parse. */
    static Outline lexical(String extension, Text text) {
        return new LexicalOutline(extension, text);
    }

    Text text();

    /** Whether a line starts inside a string or a comment, where an example may look just like code. */
    boolean isQuoted(int line);

    /** The lines of the import statement that a line is part of. Those inside functions do not count. */
    Optional<LineRange> importAround(int line);

    /** That of each of its declarations. */
    Set<Reach> reachOf(String name);

    /** The name of the innermost class around a line of this depth. */
    Optional<String> classAround(int line, int depth);
}
