package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One thing that an expression may evaluate to. A list of them is a union, which leaves out {@code None}. */
public sealed interface Type
        permits Type.Instance,
                Type.ClassObject,
                Type.Super,
                Type.Routine,
                Type.Foreign,
                Meaning.Module,
                Meaning.Library,
                Meaning.Unknown {
    List<Type> UNKNOWN = List.of(Meaning.UNKNOWN);

    /** @param arguments what is written for its class's type variables */
    record Instance(Scope type, List<List<Type>> arguments) implements Type {
        public Instance(Scope type) {
            this(type, List.of());
        }
    }

    record ClassObject(Scope type) implements Type {}

    record Super(Scope type) implements Type {}

    /** @param through the class of the object that it was read from */
    record Routine(Binding binding, Optional<Scope> through) implements Type {}

    /**
     * An object of a built-in or library class, with the types of what it holds.
     *
     * @param name with its module if the shape is {@code OTHER}, and else in lower case; empty if it is not known
     */
    record Foreign(Shape shape, String name, List<List<Type>> arguments) implements Type {
        static List<Type> of(Shape shape, List<Type> content) {
            return List.of(new Foreign(shape, "", List.of(content)));
        }

        /** Of a built-in class. */
        public static List<Type> of(String name, List<List<Type>> arguments) {
            return List.of(new Foreign(Builtins.shapeOf(name), name, arguments));
        }

        static List<Type> of(Meaning.Library type, List<List<Type>> arguments) {
            Shape shape = Builtins.shapeOf(type.lastName());
            String name = shape == Shape.OTHER ? type.name() : type.lastName().toLowerCase(Locale.ROOT);
            return List.of(new Foreign(shape, name, arguments));
        }

        public static List<Type> tuple(List<List<Type>> items) {
            return List.of(new Foreign(Shape.TUPLE, "tuple", items));
        }

        public static List<Type> callable(List<Type> result) {
            return of(Shape.CALLABLE, result);
        }

        static List<Type> callable(List<List<Type>> parameters, List<Type> result) {
            return List.of(new Foreign(
                    Shape.CALLABLE,
                    "callable",
                    Stream.concat(Stream.of(result), parameters.stream()).toList()));
        }

        /** Those of something callable, if they are written out. */
        public Optional<List<List<Type>>> parameters() {
            return is("callable") ? Optional.of(arguments.subList(1, arguments.size())) : Optional.empty();
        }

        public boolean is(String names) {
            return name.matches(names);
        }

        public List<Type> argument(int index) {
            return index < arguments.size() ? arguments.get(index) : UNKNOWN;
        }

        /** What a loop over it gives. */
        public List<Type> elements() {
            return switch (shape) {
                case SERIES, MAPPING -> argument(0);
                case TUPLE -> union(arguments, item -> item);
                case PLAIN -> is("str") ? List.of(this) : PLAIN;
                case CALLABLE, HOLDER, OTHER -> UNKNOWN;
            };
        }
    }

    enum Shape {
        /** Any number of its one argument. */
        SERIES,
        /** One of each argument. */
        TUPLE,
        MAPPING,
        /** Calling it gives its first argument. */
        CALLABLE,
        /** Entering it, or its {@code get}, gives its argument. */
        HOLDER,
        /** A string, number or the like, whose members are all known. */
        PLAIN,
        OTHER
    }

    List<Type> PLAIN = List.of(new Foreign(Shape.PLAIN, "", List.of()));

    /** Something of each of some built-in types. Of any other it is not known. */
    static List<Type> inside(List<Type> types, Function<Foreign, List<Type>> part) {
        return union(types, type -> type instanceof Foreign foreign ? part.apply(foreign) : UNKNOWN);
    }

    static <T> List<Type> union(Collection<T> sources, Function<T, List<Type>> types) {
        Set<Type> all = new LinkedHashSet<>();
        for (T source : sources) {
            all.addAll(types.apply(source));
        }
        return List.copyOf(all);
    }
}
