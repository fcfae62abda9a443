package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.bench.finish.check.Binding;
import dev.coedpilot.bench.finish.check.Checker;
import dev.coedpilot.bench.finish.check.Line;
import dev.coedpilot.bench.finish.check.Overlay;
import dev.coedpilot.bench.finish.check.Problem;
import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the compiler says of a state of the project, compared with the clean checkout. */
public final class Oracle {
    private final Checkout checkout;
    private final Checker checker;
    private final Map<String, List<Problem>> cleanErrors;

    /** @param isBoundByLibrary whether it overrides or implements something of a library */
    public record References(List<Mention> mentions, boolean isBoundByLibrary) {}

    /** @param cleanErrors those of the clean files, as far as an earlier run has asked for them */
    public Oracle(Checkout checkout, Checker checker, Map<String, List<Problem>> cleanErrors) {
        this.cleanErrors = new TreeMap<>(cleanErrors);
        this.checkout = checkout;
        this.checker = checker;
    }

    Set<String> paths() {
        return checker.paths();
    }

    Map<String, List<Problem>> cleanErrors() {
        return cleanErrors;
    }

    /** In the focus and the files that changed, those that the clean checkout does not have. */
    public List<Problem> newErrors(Map<String, Text> state, Set<String> focus) {
        Overlay overlay = Overlay.between(checkout.files(), state);
        List<Problem> errors = new ArrayList<>(checker.errors(overlay, checked(overlay, focus)));
        if (errors.isEmpty()) {
            return errors;
        }
        Lineage back = new Lineage(state, checkout.files());
        Set<String> origins = new TreeSet<>(overlay.written().keySet());
        errors.forEach(error -> back.follow(error.line().path()).ifPresent(origins::add));
        origins.retainAll(checker.paths());
        List<Problem> old = cleanErrorsIn(origins);
        BiPredicate<Problem, Problem> isOnItsLine =
                (now, was) -> back.follow(now.line()).equals(Optional.of(was.line()));
        dropPairs(errors, old, (now, was) -> now.message().equals(was.message()) && isOnItsLine.test(now, was));
        // An old error's message may hold a name that changed, and its line may have gone to another file.
        dropPairs(errors, old, isOnItsLine);
        dropPairs(
                errors,
                old,
                (now, was) -> now.message().equals(was.message())
                        && now.line().textIn(state).equals(was.line().textIn(checkout.files())));
        errors.sort(Comparator.comparing((Problem error) -> error.line().path())
                .thenComparing(error -> error.line().index()));
        return errors;
    }

    private Set<String> checked(Overlay overlay, Set<String> focus) {
        Set<String> paths = new TreeSet<>(focus);
        overlay.written().keySet().stream()
                .filter(path ->
                        checker.paths().contains(path) || !checkout.files().containsKey(path))
                .forEach(paths::add);
        paths.removeAll(overlay.deleted());
        return paths;
    }

    private static void dropPairs(List<Problem> errors, List<Problem> old, BiPredicate<Problem, Problem> isSame) {
        errors.removeIf(now -> old.stream()
                .filter(was -> now.rule().equals(was.rule()) && isSame.test(now, was))
                .findFirst()
                .map(old::remove)
                .orElse(false));
    }

    private List<Problem> cleanErrorsIn(Set<String> paths) {
        Set<String> unknown = new TreeSet<>(paths);
        unknown.removeAll(cleanErrors.keySet());
        if (!unknown.isEmpty()) {
            List<Problem> errors = checker.errors(Overlay.CLEAN, unknown);
            unknown.forEach(path -> cleanErrors.put(
                    path,
                    errors.stream()
                            .filter(error -> error.line().path().equals(path))
                            .toList()));
        }
        return paths.stream()
                .flatMap(path -> cleanErrors.getOrDefault(path, List.of()).stream())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Wherever a declaration's name stands in these files. Empty if the compiler does not see the declaration. */
    public Optional<References> references(Map<String, Text> state, Set<String> paths, Declaration declaration) {
        Overlay overlay = Overlay.between(checkout.files(), state);
        Set<String> built = new TreeSet<>(paths);
        built.removeIf(
                path -> !checker.paths().contains(path) && checkout.files().containsKey(path));
        List<Binding> bindings = checker.bindings(overlay, built, declaration.name());
        Map<Position, Binding> byPosition = new HashMap<>();
        bindings.forEach(binding -> byPosition.put(new Position(binding.line(), binding.column()), binding));
        Binding own = byPosition.get(
                Position.of(declaration.file(), declaration.nameNode().start()));
        if (own == null) {
            return Optional.empty();
        }
        Set<String> family = family(own, bindings);
        boolean isBoundByLibrary = bindings.stream()
                .anyMatch(binding -> binding.symbols().contains(Binding.LIBRARY)
                        && !Collections.disjoint(binding.symbols(), family));
        return Optional.of(
                new References(mentions(state, paths, declaration.name(), byPosition, family), isBoundByLibrary));
    }

    /** For the name of a file, which is no symbol. */
    List<Mention> words(Set<String> paths, String name) {
        return mentions(checkout.files(), paths, name, Map.of(), Set.of());
    }

    private record Position(Line line, int column) {
        static Position of(SourceFile file, int offset) {
            int line = file.lineOf(offset);
            return new Position(new Line(file.path(), line), offset - file.lineStart(line));
        }
    }

    private static Set<String> family(Binding own, List<Binding> bindings) {
        Set<String> family = new HashSet<>(own.symbols());
        int size = 0;
        while (size < family.size()) {
            size = family.size();
            for (Binding binding : bindings) {
                family.remove(Binding.LIBRARY);
                if (!Collections.disjoint(binding.symbols(), family)) {
                    family.addAll(binding.symbols());
                }
            }
            family.remove(Binding.LIBRARY);
        }
        return family;
    }

    private List<Mention> mentions(
            Map<String, Text> state,
            Set<String> paths,
            String name,
            Map<Position, Binding> bindings,
            Set<String> family) {
        List<Mention> mentions = new ArrayList<>();
        for (String path : paths) {
            checkout.parse(state, path)
                    .ifPresent(file -> file.occurrences(name).forEach(word -> {
                        Node token = file.root().at(word.start());
                        Position position = Position.of(file, word.start());
                        Optional<Call> call = token.isName() ? file.language().callAt(token) : Optional.empty();
                        mentions.add(new Mention(
                                position.line(),
                                position.column(),
                                Trees.placeOf(
                                        call.map(made -> word.union(made.list()))
                                                .orElse(word),
                                        file),
                                meaning(token, bindings.get(position), family),
                                call.isPresent() ? Mention.Role.CALL : role(token, file)));
                    }));
        }
        return mentions;
    }

    private static Mention.Meaning meaning(Node token, @Nullable Binding binding, Set<String> family) {
        if (binding == null) {
            return token.isName() ? Mention.Meaning.UNRESOLVED : Mention.Meaning.TEXT;
        }
        return Collections.disjoint(binding.symbols(), family) && Collections.disjoint(binding.also(), family)
                ? Mention.Meaning.OTHER
                : Mention.Meaning.SAME;
    }

    private static Mention.Role role(Node token, SourceFile file) {
        if (Trees.isInImport(token)) {
            return Mention.Role.IMPORT;
        }
        return token.isName()
                        && file.declarations().stream()
                                .anyMatch(declaration -> declaration.nameNode().equals(token))
                ? Mention.Role.DECLARATION
                : Mention.Role.VALUE;
    }
}
