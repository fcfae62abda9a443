package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.Map;
import java.util.Optional;

/** What a name stands for. */
sealed interface Meaning {
    enum Other implements Meaning {
        /** Something that the project does not declare, such as a library's member. */
        LIBRARY,
        PREDECLARED,
        /** Surely nothing. */
        MISSING,
        UNSURE
    }

    record Declared(Declaration target) implements Meaning {}

    record Imported(Packages.Import imported) implements Meaning {}

    /**
     * A field or a method. An embedded field is declared by its type, if that is the project's.
     *
     * @param typed the field's type, or the whole method
     * @param bound the type arguments of what it was selected from
     */
    record Member(Optional<Declaration> target, SourceFile file, Node typed, Map<Declaration, Type> bound)
            implements Meaning {}

    default Optional<Declaration> declaration() {
        if (this instanceof Declared declared) {
            return Optional.of(declared.target());
        }
        return this instanceof Member member ? member.target() : Optional.empty();
    }
}
