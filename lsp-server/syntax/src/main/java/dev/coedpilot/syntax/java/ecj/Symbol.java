package dev.coedpilot.syntax.java.ecj;

import dev.coedpilot.engine.syntax.Declaration;

/**
 * Something that the project declares, by where its name starts.
 *
 * @param isConstructor tells a record's header, or a constructor that is not written, from its type
 */
public record Symbol(String path, int offset, boolean isConstructor) {
    /** Stands for all that the JDK or a library declares. */
    public static final Symbol LIBRARY = new Symbol("", 0, false);

    public static Symbol of(Declaration declaration) {
        return new Symbol(
                declaration.file().path(),
                declaration.nameNode().start(),
                declaration.kind() == Declaration.Kind.CONSTRUCTOR);
    }
}
