package dev.coedpilot.syntax.python.tree;

import dev.coedpilot.engine.syntax.Node;
import java.util.Optional;

/**
 * One place that gives a name a value.
 *
 * @param node the definition, parameter, assignment or import item; for other targets the name itself
 */
public record Binding(Node name, Form form, Node node, Scope scope) {
    public enum Form {
        FUNCTION,
        CLASS,
        PARAMETER,
        /** A type parameter, or the name in a {@code type} statement. */
        TYPE,
        IMPORT,
        /** The target of an assignment, loop, {@code with}, {@code except} or pattern. */
        TARGET,
        /** The {@code x} of {@code self.x = …}. Its scope is the class. */
        ATTRIBUTE
    }

    public boolean isDefinition() {
        return form == Form.FUNCTION || form == Form.CLASS;
    }

    /** The scope that a definition opens. */
    public Scope body() {
        return scope.scopes().openedBy(node);
    }

    public Optional<Import> imported() {
        return scope.scopes().importOf(node);
    }
}
