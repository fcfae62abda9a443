package dev.coedpilot.syntax.ecmascript.resolve;

import dev.coedpilot.engine.syntax.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What type parameters stand for. Each is worked out when it is first asked for. */
final class Substitution {
    static final Substitution EMPTY = new Substitution(parameter -> Optional.empty(), 0);

    /** A long chain of generic calls would otherwise nest deeper than the stack. */
    private static final int DEEPEST = 60;

    private final Function<Node, Optional<Type>> source;
    private final int depth;
    private final Map<Node, Optional<Type>> known = new HashMap<>();

    private Substitution(Function<Node, Optional<Type>> source, int depth) {
        this.source = depth > DEEPEST ? parameter -> Optional.of(Type.Plain.UNKNOWN) : source;
        this.depth = depth;
    }

    static Substitution of(Function<Node, Optional<Type>> source) {
        return new Substitution(source, 1);
    }

    Optional<Type> get(Node parameter) {
        if (depth == 0) {
            return Optional.empty();
        }
        Optional<Type> type = known.get(parameter);
        if (type == null) {
            // An argument that depends on itself meets this.
            known.put(parameter, Optional.of(Type.Plain.UNKNOWN));
            type = source.apply(parameter);
            known.put(parameter, type);
        }
        return type;
    }

    Substitution with(Node parameter, Type type) {
        return new Substitution(asked -> asked.equals(parameter) ? Optional.of(type) : get(asked), depth + 1);
    }

    /** This one, and the other on its results and on what it leaves. */
    Substitution then(Substitution outer) {
        if (depth == 0 || outer.depth == 0) {
            return depth == 0 ? outer : this;
        }
        return new Substitution(
                parameter -> get(parameter).map(type -> type.in(outer)).or(() -> outer.get(parameter)),
                Math.max(depth, outer.depth) + 1);
    }
}
