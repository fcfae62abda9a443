package dev.coedpilot.syntax.ecmascript.resolve;

import dev.coedpilot.engine.syntax.Node;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a name stands for.
 *
 * @param names those of the declarations; none if it is a library's, or nobody's own, as a dictionary's key is
 * @param aliases the other names that lead there, the closest first
 */
record Meaning(Status status, List<Node> names, List<Node> aliases, Supplier<Type> type) {
    static final Meaning UNKNOWN = new Meaning(Status.OPEN, List.of(), () -> Type.Plain.UNKNOWN);
    static final Meaning MISSING = new Meaning(Status.MISSING, List.of(), () -> Type.Plain.UNKNOWN);
    static final Meaning FOREIGN = unnamed(Type.Plain.UNKNOWN);

    enum Status {
        /** All of the names at once, so that they must be spelled alike. */
        ALL,
        ONE_OF,
        /** It may be something else than the names. */
        OPEN,
        MISSING
    }

    Meaning(Status status, List<Node> names, Supplier<Type> type) {
        this(status, names, List.of(), type);
    }

    static Meaning unnamed(Type type) {
        return new Meaning(Status.ALL, List.of(), () -> type);
    }

    Meaning through(Node alias) {
        return new Meaning(
                status, names, Stream.concat(Stream.of(alias), aliases.stream()).toList(), type);
    }

    Meaning typed(Supplier<Type> other) {
        return new Meaning(status, names, aliases, other);
    }

    boolean isMissing() {
        return status == Status.MISSING;
    }

    boolean isSettled() {
        return status == Status.ALL || status == Status.ONE_OF;
    }

    /** The declarations whose rename changes the name. */
    List<Node> spelledLike() {
        return aliases.isEmpty() ? names : aliases.subList(0, 1);
    }

    /** Of a member of a type that is all of several. A declared member counts before what a library might have. */
    static Meaning ofAll(List<Meaning> parts) {
        List<Meaning> named =
                parts.stream().filter(part -> !part.names.isEmpty()).toList();
        if (named.isEmpty()) {
            return parts.stream()
                    .min(Comparator.comparingInt(
                            part -> part.isMissing() ? 3 : part.equals(FOREIGN) ? 2 : part.isSettled() ? 1 : 0))
                    .orElse(MISSING);
        }
        return named.size() == 1
                ? named.get(0)
                : new Meaning(
                        named.stream()
                                .map(Meaning::status)
                                .max(Comparator.naturalOrder())
                                .orElseThrow(),
                        namesOf(named),
                        () -> Type.allOf(typesOf(named)));
    }

    /** Of a member of a type that is one of several. Those that lack it must have been ruled out. */
    static Meaning ofAny(List<Meaning> parts, boolean isExact) {
        List<Meaning> present = parts.stream().filter(part -> !part.isMissing()).toList();
        if (present.size() <= 1) {
            return present.isEmpty() ? MISSING : present.get(0);
        }
        boolean isShared =
                isExact && parts.stream().allMatch(part -> part.status == Status.ALL && !part.names.isEmpty());
        return new Meaning(
                isShared ? Status.ALL : present.stream().allMatch(Meaning::isSettled) ? Status.ONE_OF : Status.OPEN,
                namesOf(present),
                () -> Type.anyOf(typesOf(present), isShared));
    }

    private static List<Node> namesOf(List<Meaning> parts) {
        return parts.stream().flatMap(part -> part.names.stream()).distinct().toList();
    }

    private static List<Type> typesOf(List<Meaning> parts) {
        return parts.stream().map(part -> part.type.get()).toList();
    }
}
