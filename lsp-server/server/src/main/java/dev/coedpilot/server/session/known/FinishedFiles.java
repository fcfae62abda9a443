package dev.coedpilot.server.session.known;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells which of the changed files can take their present texts as their baselines. A declaration and its uses must do
 * so together: against an old declaration and new calls, a call that was mended by hand would look untouched.
 */
final class FinishedFiles {
    private final Sources sources;
    private final Snapshot before;
    private final Snapshot now;
    private final Cancellation cancellation;
    private final Map<String, Comparison> comparisons = new HashMap<>();

    /** What other files know of a declaration. */
    private record Header(
            String owner, String name, Declaration.Kind kind, List<String> parameters, List<String> types) {
        static Header of(Declaration declaration) {
            List<Parameter> parameters =
                    declaration.signature().map(Signature::parameters).orElse(List.of());
            return new Header(
                    declaration.owner().map(Declaration::name).orElse(declaration.qualifier()),
                    declaration.name(),
                    declaration.kind(),
                    parameters.stream().map(Parameter::name).toList(),
                    parameters.stream().map(Parameter::type).toList());
        }

        String calledAs() {
            return kind == Declaration.Kind.CONSTRUCTOR ? owner : name;
        }

        /** Whether a call could suit both and yet mean something else. */
        boolean isRearrangedIn(Header other) {
            return !Collections.disjoint(parameters, other.parameters)
                    && Collections.indexOfSubList(other.parameters, parameters) != 0;
        }
    }

    /** @param isHalfTyped whether it has a new syntax error, or a changed name that equals another for now */
    private record Comparison(Set<Header> gone, Set<Header> come, boolean isHalfTyped) {
        boolean isRearranged() {
            return gone.stream().anyMatch(old -> come.stream().anyMatch(old::isRearrangedIn));
        }
    }

    FinishedFiles(Sources sources, Snapshot before, Snapshot now, Cancellation cancellation) {
        this.sources = sources;
        this.before = before;
        this.now = now;
        this.cancellation = cancellation;
    }

    /**
     * @param unfinished the files in which an unfinished change was made, or has a place
     * @param names those of the unfinished changes
     */
    Set<String> among(Set<String> changed, Set<String> unfinished, Set<String> names) {
        changed.forEach(this::comparison);
        Set<String> finished = new HashSet<>(changed);
        Set<String> pendingNames = new HashSet<>(names);
        Predicate<String> waits =
                path -> unfinished.contains(path) || comparison(path).isHalfTyped() || mentions(path, pendingNames);
        for (List<String> held = held(finished, waits); !held.isEmpty(); held = held(finished, waits)) {
            for (String path : held) {
                finished.remove(path);
                Comparison own = comparison(path);
                // Through an alias, any file can call it without its name.
                if (own.isRearranged()) {
                    return Set.of();
                }
                own.gone().forEach(header -> pendingNames.add(header.calledAs()));
            }
        }
        return finished;
    }

    boolean hasRearrangedParameters(Set<String> paths) {
        return paths.stream().map(this::comparison).anyMatch(Comparison::isRearranged);
    }

    /** Whether a file still declares all that it did. */
    boolean keepsDeclarations(String path) {
        return comparison(path).gone().isEmpty();
    }

    /** Among the files that it was asked about. */
    boolean hasHalfTyped() {
        return comparisons.values().stream().anyMatch(Comparison::isHalfTyped);
    }

    /** Files that went and came may be the two halves of a move, and so wait for each other. */
    private List<String> held(Set<String> paths, Predicate<String> waits) {
        cancellation.check();
        List<String> halves = paths.stream().anyMatch(path -> now.find(path).isEmpty())
                ? paths.stream()
                        .filter(path ->
                                now.find(path).isEmpty() || before.find(path).isEmpty())
                        .toList()
                : List.of();
        return halves.stream().anyMatch(waits)
                ? halves
                : paths.stream().filter(waits).toList();
    }

    private boolean mentions(String path, Set<String> names) {
        return Stream.of(before, now)
                .flatMap(snapshot -> snapshot.find(path).stream())
                .flatMap(text -> text.lines().stream())
                .anyMatch(line -> names.stream().anyMatch(line::contains)
                        && Lexer.tokens(line, 0).stream().anyMatch(token -> names.contains(token.text())));
    }

    private Comparison comparison(String path) {
        return comparisons.computeIfAbsent(path, this::compare);
    }

    private Comparison compare(String path) {
        cancellation.check();
        Optional<SourceFile> old = before.find(path).flatMap(text -> sources.parse(path, text));
        Optional<SourceFile> present = now.find(path).flatMap(text -> sources.parse(path, text));
        List<Header> was = headers(old);
        List<Header> is = headers(present);
        Set<Header> gone = new HashSet<>(was);
        Set<Header> come = new HashSet<>(is);
        is.forEach(gone::remove);
        was.forEach(come::remove);
        return new Comparison(
                gone, come, errors(present) > errors(old) || (!gone.isEmpty() && namesakes(is) > namesakes(was)));
    }

    private static List<Header> headers(Optional<SourceFile> file) {
        return file.stream()
                .flatMap(own -> own.declarations().stream())
                .filter(declaration -> !declaration.isLocal())
                .map(Header::of)
                .toList();
    }

    private static int errors(Optional<SourceFile> file) {
        return file.map(own -> own.errors().size()).orElse(0);
    }

    private static long namesakes(List<Header> headers) {
        return headers.size()
                - headers.stream()
                        .map(each -> List.of(each.owner(), each.name()))
                        .distinct()
                        .count();
    }
}
