package dev.coedpilot.syntax.ecmascript.resolve;

import dev.coedpilot.engine.syntax.Node;
import java.util.List;

/** As much of a type as tells whose member a name is. */
sealed interface Type {
    /** With type parameters replaced. */
    default Type in(Substitution substitution) {
        return this;
    }

    enum Plain implements Type {
        UNKNOWN,
        /** A library's object, which has no member of the project's. */
        FOREIGN,
        /** The same, and surely no array, function or promise, such as a date or an element. */
        PLATFORM,
        /** What has no members at all, as {@code object} has none until it is narrowed. */
        BARE,
        STRING,
        NUMBER,
        BOOLEAN,
        /** A string, number, boolean or the like, but it is not known which. */
        PRIMITIVE,
        /** Such as {@code null} and {@code never}; also what is expected where nothing is. */
        NOTHING;

        boolean isPrimitive() {
            return this == STRING || this == NUMBER || this == BOOLEAN || this == PRIMITIVE;
        }
    }

    /** @param text a string's is in double quotes */
    record Literal(String text) implements Type {
        static Literal ofString(String content) {
            return new Literal('"' + content + '"');
        }

        Plain widened() {
            return text.startsWith("\"")
                    ? Plain.STRING
                    : text.matches("true|false")
                            ? Plain.BOOLEAN
                            : text.matches("[\\d._]+") ? Plain.NUMBER : Plain.PRIMITIVE;
        }
    }

    /** It is read only when it is needed, as types may be recursive. */
    record Written(Node syntax, Substitution given) implements Type {
        Written(Node syntax) {
            this(syntax, Substitution.EMPTY);
        }

        @Override
        public Type in(Substitution substitution) {
            return new Written(syntax, given.then(substitution));
        }
    }

    /** @param declaration a type parameter's name or, for {@code this}, a class or interface */
    record Variable(Node declaration) implements Type {
        @Override
        public Type in(Substitution substitution) {
            return substitution.get(declaration).orElse(this);
        }
    }

    /** Of classes, interfaces, object types or a constructor function. Several are merged. */
    record Instance(List<Node> declarations, Substitution given) implements Type {
        @Override
        public Type in(Substitution substitution) {
            return new Instance(declarations, given.then(substitution));
        }
    }

    /** A function, class, enum, namespace, module or object literal itself. Several are overloads, or merged. */
    record Value(List<Node> nodes, Substitution given) implements Type {
        Value(Node node) {
            this(List.of(node), Substitution.EMPTY);
        }

        @Override
        public Type in(Substitution substitution) {
            return new Value(nodes, given.then(substitution));
        }
    }

    /** The members that a file assigns to a variable. */
    record Assigned(Node variable) implements Type {}

    /** @param isExact whether a value may be any of them, rather than one that is not known */
    record Union(List<Type> parts, boolean isExact) implements Type {
        @Override
        public Type in(Substitution substitution) {
            return new Union(all(parts, substitution), isExact);
        }
    }

    record Intersection(List<Type> parts) implements Type {
        @Override
        public Type in(Substitution substitution) {
            return new Intersection(all(parts, substitution));
        }
    }

    record Tuple(List<Type> parts) implements Type {
        @Override
        public Type in(Substitution substitution) {
            return new Tuple(all(parts, substitution));
        }
    }

    /** {@code Pick} if it keeps the keys, or else {@code Omit}. */
    record Filtered(Type whole, Type keys, boolean keeps) implements Type {
        @Override
        public Type in(Substitution substitution) {
            return new Filtered(whole.in(substitution), keys.in(substitution), keeps);
        }
    }

    /** {@code keyof}. */
    record Keys(Type owner) implements Type {
        @Override
        public Type in(Substitution substitution) {
            return new Keys(owner.in(substitution));
        }
    }

    static Type anyOf(List<Type> parts, boolean isExact) {
        List<Type> distinct = parts.stream().distinct().toList();
        return distinct.isEmpty()
                ? Plain.NOTHING
                : distinct.size() == 1 ? distinct.get(0) : new Union(distinct, isExact);
    }

    static Type allOf(List<Type> parts) {
        return parts.size() == 1 ? parts.get(0) : new Intersection(parts);
    }

    private static List<Type> all(List<Type> types, Substitution substitution) {
        return types.stream().map(type -> type.in(substitution)).toList();
    }
}
