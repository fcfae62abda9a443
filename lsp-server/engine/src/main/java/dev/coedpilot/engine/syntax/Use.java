package dev.coedpilot.engine.syntax;

/**
 * A place that names a declaration. For a constructor it is what is called: the type's name, or {@code super}.
 *
 * @param name a token, or a word in a comment or string
 */
public record Use(SourceFile file, Span name, Role role, Renaming renaming) {
    public enum Role {
        /** It is called. {@link Language#callAt} finds nothing where the call has no brackets. */
        CALL,
        /** It is called with its receiver as the first argument, as in {@code Base.close(self)}. */
        UNBOUND_CALL,
        /** A function that is passed on where exactly its signature is needed, as a method reference is. */
        EXACT_REFERENCE,
        /** In an import, an export or a list of exports. */
        IMPORT,
        /** A link in documentation, which no compiler checks. */
        DOC,
        OTHER
    }

    /**
     * What a rename writes there. For the shorthand {@code {a}} a new name of the variable needs {@code "a: "} before it.
     * Where the name is left out, as in Java's {@code @Tag(1)}, the use is the sign before it, and that is its prefix.
     *
     * @param isAlias whether it has a name of its own, even an equal one, which a rename leaves
     */
    public record Renaming(String prefix, String suffix, boolean isAlias) {
        public static final Renaming PLAIN = new Renaming("", "", false);
        public static final Renaming ALIAS = new Renaming("", "", true);
    }

    public Use(SourceFile file, Span name, Role role) {
        this(file, name, role, Renaming.PLAIN);
    }

    /** A declaration's own name. */
    public static Use of(Declaration declaration) {
        return new Use(declaration.file(), declaration.nameNode().span(), Role.OTHER);
    }

    public boolean isCall() {
        return role == Role.CALL || role == Role.UNBOUND_CALL;
    }
}
