package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A type, as far as the project's files tell it. */
sealed interface Type {

    enum Opaque implements Type {
        UNKNOWN,
        /** It comes from a library, and holds none of the project's types. */
        FOREIGN,
        NIL
    }

    /** A predeclared one, with {@code any} and {@code error}. */
    record Basic(String name, boolean isUntyped) implements Type {
        static final Type BOOL = new Basic("bool", /* isUntyped= */ false);
        static final Type INT = new Basic("int", /* isUntyped= */ false);
        static final Type ANY = new Basic("any", /* isUntyped= */ false);

        boolean isInterface() {
            return name.equals("any") || name.equals("error") || name.equals("comparable");
        }
    }

    record External(String path, String name, List<Type> arguments) implements Type {}

    record Named(Declaration declaration, List<Type> arguments) implements Type {}

    record Variable(Declaration declaration) implements Type {}

    record Pointer(Type element) implements Type {}

    /** @param length as it is written; empty for a slice */
    record Sequence(String length, Type element) implements Type {}

    record Mapping(Type key, Type element) implements Type {}

    /** @param keyword with its arrow */
    record Channel(String keyword, Type element) implements Type {}

    /** @param parameters a variadic one as a slice */
    record Func(List<Type> parameters, List<Type> results, boolean isVariadic, List<Declaration> variables)
            implements Type {
        Type parameterAt(int index, boolean isSpread) {
            int last = parameters.size() - 1;
            if (isVariadic && index >= last && !isSpread && parameters.get(last) instanceof Sequence rest) {
                return rest.element();
            }
            return index <= last ? parameters.get(index) : Opaque.UNKNOWN;
        }
    }

    /** A struct or an interface, whose members are read when they are needed. */
    record Body(SourceFile file, Node node, Map<Declaration, Type> bound) implements Type {
        boolean isInterface() {
            return node.is("interface_type");
        }
    }

    /** The results of a call that has not exactly one. */
    record Tuple(List<Type> elements) implements Type {}

    static Type of(List<Type> results) {
        return results.size() == 1 ? results.get(0) : new Tuple(results);
    }

    static Map<Declaration, Type> bind(List<Declaration> variables, List<Type> arguments) {
        Map<Declaration, Type> bound = new HashMap<>();
        for (int index = 0; index < Math.min(variables.size(), arguments.size()); index++) {
            bound.put(variables.get(index), arguments.get(index));
        }
        return bound;
    }

    /** The types that it is written with. */
    default List<Type> parts() {
        List<Type> parts = new ArrayList<>();
        var unused = map(part -> {
            parts.add(part);
            return part;
        });
        return parts;
    }

    default Type with(Map<Declaration, Type> bound) {
        if (bound.isEmpty()) {
            return this;
        } else if (this instanceof Variable variable) {
            return bound.getOrDefault(variable.declaration(), this);
        } else if (this instanceof Body body) {
            Map<Declaration, Type> all = new HashMap<>(bound);
            body.bound().forEach((variable, type) -> all.put(variable, type.with(bound)));
            return new Body(body.file(), body.node(), all);
        }
        return map(part -> part.with(bound));
    }

    private Type map(UnaryOperator<Type> change) {
        if (this instanceof External type) {
            return new External(type.path(), type.name(), map(type.arguments(), change));
        } else if (this instanceof Named type) {
            return new Named(type.declaration(), map(type.arguments(), change));
        } else if (this instanceof Pointer type) {
            return new Pointer(change.apply(type.element()));
        } else if (this instanceof Sequence type) {
            return new Sequence(type.length(), change.apply(type.element()));
        } else if (this instanceof Mapping type) {
            return new Mapping(change.apply(type.key()), change.apply(type.element()));
        } else if (this instanceof Channel type) {
            return new Channel(type.keyword(), change.apply(type.element()));
        } else if (this instanceof Func type) {
            return new Func(
                    map(type.parameters(), change), map(type.results(), change), type.isVariadic(), type.variables());
        }
        return this instanceof Tuple type ? new Tuple(map(type.elements(), change)) : this;
    }

    private static List<Type> map(List<Type> types, UnaryOperator<Type> change) {
        return types.stream().map(change).toList();
    }

    default Type pointee() {
        return this instanceof Pointer pointer ? pointer.element() : this;
    }

    default List<Type> unpacked() {
        return this instanceof Tuple tuple ? tuple.elements() : List.of(this);
    }

    default boolean isInterfaceBody() {
        return this instanceof Body body && body.isInterface();
    }

    /** Whether nothing that is reached from a value of it can be the project's. */
    default boolean isForeign() {
        return !(this == Opaque.UNKNOWN || this instanceof Named || this instanceof Variable || this instanceof Body)
                && parts().stream().allMatch(Type::isForeign);
    }

    /** Whether the two are surely not identical. A library's name may be an alias of anything that is foreign. */
    default boolean differsFrom(Type other) {
        if (this instanceof Opaque
                || other instanceof Opaque
                || this instanceof Variable
                || other instanceof Variable) {
            return false;
        } else if (getClass() != other.getClass()) {
            return !(mayBeAliasOf(other) || other.mayBeAliasOf(this));
        } else if (this instanceof Basic one && other instanceof Basic two) {
            return !one.name().equals(two.name());
        } else if (this instanceof Body one && other instanceof Body two) {
            return one.isInterface() != two.isInterface();
        }
        List<Type> mine = parts();
        List<Type> theirs = other.parts();
        return differsInShape(other)
                || mine.size() != theirs.size()
                || IntStream.range(0, mine.size()).anyMatch(at -> mine.get(at).differsFrom(theirs.get(at)));
    }

    private boolean mayBeAliasOf(Type other) {
        return this instanceof External external && !Library.isStandard(external.path()) && other.isForeign();
    }

    private boolean differsInShape(Type other) {
        if (this instanceof Named one && other instanceof Named two) {
            // Twins in files for different builds are one type.
            return !one.declaration().name().equals(two.declaration().name())
                    || !FileName.folder(one.declaration().file().path())
                            .equals(FileName.folder(two.declaration().file().path()));
        } else if (this instanceof External one && other instanceof External two) {
            return !one.name().equals(two.name());
        } else if (this instanceof Sequence one && other instanceof Sequence two) {
            return one.length().isEmpty() != two.length().isEmpty();
        }
        return this instanceof Func one
                && other instanceof Func two
                && (one.isVariadic() != two.isVariadic()
                        || one.results().size() != two.results().size());
    }
}
