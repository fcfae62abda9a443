package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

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

    record Instance(Scope type) implements Type {}

    record ClassObject(Scope type) implements Type {}

    record Super(Scope type) implements Type {}

    /** @param through the class of the object that it was read from */
    record Routine(Binding binding, Optional<Scope> through) implements Type {}

    /** An object of a built-in or library class, with the types of what it holds. */
    record Foreign(Shape shape, List<List<Type>> arguments) implements Type {
        static List<Type> of(Shape shape, List<Type> content) {
            return List.of(new Foreign(shape, List.of(content)));
        }

        List<Type> argument(int index) {
            return index < arguments.size() ? arguments.get(index) : UNKNOWN;
        }
    }

    enum Shape {
        /** Any number of its one argument. */
        SERIES,
        /** One of each argument. */
        TUPLE,
        MAPPING,
        /** Calling it gives its argument. */
        CALLABLE,
        /** Entering it, or its {@code get}, gives its argument. */
        HOLDER,
        /** A string, number or the like, whose members are all known. */
        PLAIN,
        OTHER
    }

    List<Type> PLAIN = List.of(new Foreign(Shape.PLAIN, List.of()));

    static <T> List<Type> union(Collection<T> sources, Function<T, List<Type>> types) {
        Set<Type> all = new LinkedHashSet<>();
        for (T source : sources) {
            all.addAll(types.apply(source));
        }
        return List.copyOf(all);
    }
}
