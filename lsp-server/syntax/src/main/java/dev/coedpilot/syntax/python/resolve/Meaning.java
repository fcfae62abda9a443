package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import java.util.List;
import java.util.Optional;

/** What a name stands for. */
public sealed interface Meaning {
    /** A name of a scope, with all its bindings. */
    record Symbol(Scope scope, String name) implements Meaning {
        public static Symbol of(Binding binding) {
            return new Symbol(binding.scope(), binding.name().text());
        }

        public List<Binding> bindings() {
            return scope.bindings(name);
        }

        public boolean isMember() {
            return scope.is(Scope.Kind.CLASS);
        }
    }

    /** @param stem the path of its folder, or of its file without the extension */
    record Module(String stem) implements Meaning, Type {}

    /** @param name with the modules that lead to it; empty if it has none */
    record Library(String name) implements Meaning, Type {
        public String lastName() {
            return name.substring(name.lastIndexOf('.') + 1);
        }
    }

    /** @param type the class that lacks it; empty if a scope or module surely does */
    record Missing(Optional<Scope> type) implements Meaning {}

    /** Anything. */
    record Unknown() implements Meaning, Type {}

    Unknown UNKNOWN = new Unknown();
    Missing MISSING = new Missing(Optional.empty());
    Library LIBRARY = new Library("");
}
