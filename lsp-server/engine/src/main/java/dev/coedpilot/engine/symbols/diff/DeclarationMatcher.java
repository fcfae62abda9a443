package dev.coedpilot.engine.symbols.diff;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Pairs the declarations of a changed file with those of its baseline, from the outermost in. */
final class DeclarationMatcher {
    /** Below this, what stands in another's place is something else rather than that one renamed. */
    private static final double RENAMED_IN_PLACE = 0.5;

    private static final double RENAMED_ELSEWHERE = 0.9;

    /** Shorter ones are alike by chance. */
    static final int TELLING_WORDS = 10;

    /** Among more pairs than this the likest is so by chance, and they count as deleted and new. */
    private static final int MAX_PAIRS = 100_000;

    private final ChangedFile file;
    private final Set<String> declaredNew;
    private final Map<Optional<Declaration>, List<Declaration>> oldMembers;
    private final Map<Optional<Declaration>, List<Declaration>> newMembers;
    private final Map<Declaration, Likeness> words = new HashMap<>();
    private final List<DeclarationPair> pairs = new ArrayList<>();
    private final List<Declaration> gone = new ArrayList<>();
    private final List<Declaration> come = new ArrayList<>();

    /**
     * @param gone those that are no more, without what was inside them
     * @param come the new ones, likewise
     */
    record Matches(ChangedFile file, List<DeclarationPair> pairs, List<Declaration> gone, List<Declaration> come) {}

    private record Candidate(Declaration was, Declaration is, double likeness) {}

    /** What namesakes have in common. */
    private record Identity(Declaration.Kind kind, String name, String qualifier) {
        static Identity of(Declaration declaration) {
            return isConstructor(declaration)
                    ? new Identity(declaration.kind(), "", "")
                    : new Identity(declaration.kind(), declaration.name(), declaration.qualifier());
        }
    }

    private DeclarationMatcher(ChangedFile file, Set<String> declaredNew) {
        this.file = file;
        this.declaredNew = declaredNew;
        oldMembers = file.before().declarations().stream().collect(Collectors.groupingBy(Declaration::owner));
        newMembers = file.now().declarations().stream().collect(Collectors.groupingBy(Declaration::owner));
    }

    static Matches match(ChangedFile file, Set<String> declaredNew) {
        DeclarationMatcher matcher = new DeclarationMatcher(file, declaredNew);
        matcher.matchMembers(Optional.empty());
        // The list grows as it is read.
        for (int index = 0; index < matcher.pairs.size(); index++) {
            matcher.matchMembers(Optional.of(matcher.pairs.get(index)));
        }
        return new Matches(file, matcher.pairs, matcher.gone, matcher.come);
    }

    private void matchMembers(Optional<DeclarationPair> owner) {
        Set<Declaration> old =
                new LinkedHashSet<>(oldMembers.getOrDefault(owner.map(DeclarationPair::before), List.of()));
        Set<Declaration> present =
                new LinkedHashSet<>(newMembers.getOrDefault(owner.map(DeclarationPair::now), List.of()));
        owner.flatMap(DeclarationPair::parameters).ifPresent(map -> pairParameters(map, old, present));
        pairInPlace(old, present, DeclarationMatcher::hasSameTypes);
        pairBest(old, present, Identity::of, (was, is) -> was.signature().isPresent() && hasSameTypes(was, is));
        pairInPlace(old, present, (was, is) -> true);
        pairRenamedInPlace(old, present);
        pairBest(old, present, Identity::of, (was, is) -> true);
        pairBest(
                old,
                present,
                each -> List.of(each.name(), each.qualifier()),
                (was, is) -> !isConstructor(was) && !isConstructor(is));
        pairBest(old, present, each -> List.of(each.kind(), each.qualifier()), this::isRenamedElsewhere);
        gone.addAll(old);
        come.addAll(present);
    }

    /** A signature's own parameters go by its map alone. */
    private void pairParameters(ParameterMap map, Set<Declaration> old, Set<Declaration> present) {
        for (int index = 0; index < map.now().size(); index++) {
            Optional<Declaration> is = declarationOf(map.now().get(index), present);
            Optional<Declaration> was = map.origin(index)
                    .flatMap(origin -> declarationOf(map.before().get(origin), old));
            if (was.isPresent() && is.isPresent()) {
                pair(was.get(), is.get(), old, present);
            } else if (map.origin(index).isEmpty()) {
                is.ifPresent(present::remove);
            }
        }
        map.removed()
                .forEach(index -> declarationOf(map.before().get(index), old).ifPresent(was -> {
                    old.remove(was);
                    gone.add(was);
                }));
    }

    private static Optional<Declaration> declarationOf(Parameter parameter, Set<Declaration> members) {
        return members.stream()
                .filter(each -> parameter.span().contains(each.nameNode().span())
                        && each.name().equals(parameter.name()))
                .findFirst();
    }

    /** Those whose names were not touched. */
    private void pairInPlace(
            Set<Declaration> old, Set<Declaration> present, BiPredicate<Declaration, Declaration> fits) {
        Map<Node, List<Declaration>> byName = present.stream().collect(Collectors.groupingBy(Declaration::nameNode));
        for (Declaration was : List.copyOf(old)) {
            file.keptAs(was.nameNode()).stream()
                    .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
                    .filter(is -> is.kind() == was.kind() && present.contains(is) && fits.test(was, is))
                    .filter(is -> was.qualifier().equals(is.qualifier())
                            || present.stream()
                                    .noneMatch(other -> Identity.of(was).equals(Identity.of(other))))
                    .findFirst()
                    .ifPresent(is -> pair(was, is, old, present));
        }
    }

    /** @param sort only those that have the same are compared */
    private void pairBest(
            Set<Declaration> old,
            Set<Declaration> present,
            Function<Declaration, ?> sort,
            BiPredicate<Declaration, Declaration> fits) {
        Map<Object, List<Declaration>> bySort = present.stream().collect(Collectors.groupingBy(sort));
        old.stream()
                .collect(Collectors.groupingBy(sort, LinkedHashMap::new, Collectors.toList()))
                .forEach((key, some) -> {
                    List<Declaration> others = bySort.getOrDefault(key, List.of());
                    if ((long) some.size() * others.size() <= MAX_PAIRS) {
                        for (Candidate candidate : likestFirst(some, others, fits)) {
                            if (old.contains(candidate.was()) && present.contains(candidate.is())) {
                                pair(candidate.was(), candidate.is(), old, present);
                            }
                        }
                    }
                });
    }

    private List<Candidate> likestFirst(
            List<Declaration> old, List<Declaration> present, BiPredicate<Declaration, Declaration> fits) {
        return old.stream()
                .flatMap(was -> present.stream()
                        .filter(is -> fits.test(was, is))
                        .map(is -> new Candidate(was, is, likeness(was, is))))
                .sorted(Comparator.comparingDouble(candidate -> -candidate.likeness()))
                .toList();
    }

    private void pairRenamedInPlace(Set<Declaration> old, Set<Declaration> present) {
        Set<Identity> former = old.stream().map(Identity::of).collect(Collectors.toSet());
        // A namesake that was there all along is only a later binding. A newly written one is the old declaration.
        Set<Identity> written = present.stream()
                .filter(each -> file.keptFrom(each.nameNode()).isEmpty())
                .map(Identity::of)
                .collect(Collectors.toSet());
        pairBest(
                old,
                present,
                each -> file.runOf(each.nameNode())
                        .<Object>map(run -> List.of(each.kind(), run))
                        .orElse(each),
                (was, is) -> likeness(was, is) >= RENAMED_IN_PLACE
                        && !hasOtherContent(was)
                        && !written.contains(Identity.of(was))
                        && !former.contains(Identity.of(is)));
    }

    /** As from {@code name = user.name} to {@code email = user.email}: too short for its likeness to tell. */
    private boolean hasOtherContent(Declaration was) {
        if (was.kind() == Declaration.Kind.PARAMETER
                || was.kind() == Declaration.Kind.TYPE
                || wordsOf(was).size() >= TELLING_WORDS) {
            return false;
        }
        int start = was.signature()
                .map(signature -> signature.list().end())
                .orElse(was.nameNode().end());
        int end = Math.max(
                was.node().end(),
                file.before().wholeLines(was.nameNode().span()).end());
        // The value of an import or an attribute may stand outside its node.
        List<Node> content = file.before().root().tokensIn(new Span(Math.min(start, end), end)).stream()
                .filter(token -> !token.hasText(token.type())
                        && (token.end() <= was.node().end() || !token.isName()))
                .toList();
        long replaced = content.stream()
                .filter(token -> token.isName() || was.signature().isEmpty())
                .filter(token -> file.runOf(token).isPresent() && !followsRename(token, was))
                .count();
        return replaced > 0 && (was.signature().isEmpty() || 2 * replaced >= content.size());
    }

    /** Whether a word changes with the name of another declaration, or with this one's, as a field's tag does. */
    private boolean followsRename(Node token, Declaration was) {
        return token.isName()
                ? file.before().declarations().stream()
                        .anyMatch(each -> each.nameNode().hasText(token.text())
                                && file.keptAs(each.nameNode()).isEmpty()
                                && (!each.equals(was) || was.signature().isPresent()))
                : was.kind() == Declaration.Kind.FIELD
                        && !Collections.disjoint(Names.words(token.text()), Names.words(was.name()));
    }

    private boolean isRenamedElsewhere(Declaration was, Declaration is) {
        return wordsOf(was).size() >= TELLING_WORDS && likeness(was, is) >= RENAMED_ELSEWHERE;
    }

    private static boolean isConstructor(Declaration declaration) {
        return declaration.kind() == Declaration.Kind.CONSTRUCTOR;
    }

    private static boolean hasSameTypes(Declaration was, Declaration is) {
        return was.parameterTypes().equals(is.parameterTypes());
    }

    private double likeness(Declaration was, Declaration is) {
        return wordsOf(was).to(wordsOf(is));
    }

    private Likeness wordsOf(Declaration declaration) {
        return words.computeIfAbsent(declaration, Likeness::of);
    }

    private void pair(Declaration was, Declaration is, Set<Declaration> old, Set<Declaration> present) {
        old.remove(was);
        present.remove(is);
        pairs.add(new DeclarationPair(
                was,
                is,
                was.signature()
                        .flatMap(then -> is.signature()
                                .map(now -> new ParameterMap(
                                        then, now, (one, other) -> showsRename(is, one, other), declaredNew)))));
    }

    /** Whether the body still has the old name and not the new, or has had one written over the other. */
    private boolean showsRename(Declaration function, Parameter was, Parameter is) {
        Span body = new Span(
                function.signature().orElseThrow().list().end(),
                Math.max(
                        function.node().end(),
                        function.signature().orElseThrow().list().end()));
        List<Node> tokens = function.node().tokensIn(body);
        Predicate<String> isInBody = name -> tokens.stream().anyMatch(token -> token.isName() && token.hasText(name));
        return (isInBody.test(was.name()) && !isInBody.test(is.name()))
                || tokens.stream()
                        .filter(token -> token.hasText(is.name()))
                        .flatMap(token -> file.respelledFrom(token).stream())
                        .anyMatch(old -> old.hasText(was.name()));
    }
}
