package dev.coedpilot.engine.symbols.rules;

import dev.coedpilot.engine.symbols.diff.ChangedFile;
import dev.coedpilot.engine.symbols.diff.DeclarationChange.ParametersChanged;
import dev.coedpilot.engine.symbols.diff.ParameterMap;
import dev.coedpilot.engine.symbols.diff.ProjectDiff;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter.Passing;
import dev.coedpilot.engine.syntax.Use;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells the calls that are still written for the old parameters from those that have been brought up to date. */
final class PendingCalls {
    private final ProjectDiff diff;
    private final ParameterMap map;
    private final boolean mayBeShort;
    private final Map<String, String> oldNames;
    private final Map<String, String> oldKeywords = new HashMap<>();
    private final Map<String, String> newKeywords = new HashMap<>();

    private final Map<Mentions, Map<Node, Node>> oldCallees = new HashMap<>();

    /** Those of one name in a file, by which it may have been renamed since. */
    private record Mentions(ChangedFile file, String oldName) {}

    /**
     * @param oldNames of everything that was renamed, by its new name
     * @param mayBeShort whether a call runs even if it leaves out a required parameter
     */
    PendingCalls(ProjectDiff diff, ParametersChanged change, Map<String, String> oldNames, boolean mayBeShort) {
        this.mayBeShort = mayBeShort;
        this.diff = diff;
        this.oldNames = oldNames;
        map = change.parameters();
        for (int index = 0; index < map.now().size(); index++) {
            String name = map.now().get(index).name();
            map.origin(index).map(map.before()::get).ifPresent(old -> {
                oldKeywords.put(name, old.name());
                newKeywords.put(old.name(), name);
            });
        }
    }

    Optional<Binding> toNew(CallSite site) {
        return Binding.of(site.arguments(), map.now(), newKeywords).filter(Binding::isComplete);
    }

    /** Its arguments by the old parameters, if it is still written for those. */
    Optional<Binding> pending(CallSite site) {
        return Binding.of(site.arguments(), map.before(), oldKeywords)
                .filter(old -> old.isComplete() || (mayBeShort && map.isReordered() && !isEdited(site)))
                .filter(old -> toNew(site).isEmpty() || isStale(site, old));
    }

    /** For a call that both lists accept. */
    private boolean isStale(CallSite site, Binding old) {
        if (map.isDoubtful()) {
            return diff.now()
                    .resolver(site.file().language())
                    .isDangling(site.file(), site.use().name());
        }
        if (isTakenFromRest() || isGatheredInRest() || isNamedInNewOrder(site)) {
            return false;
        }
        List<List<String>> words = words(site);
        return baselineOf(site)
                .map(this::words)
                .filter(then -> then.equals(words)
                        || (map.isReordered() && then.size() == words.size() && keepsOrder(then, words, old)))
                .isPresent();
    }

    /** As from {@code (String... all)} to {@code (String first, String... rest)}, which suits the same calls. */
    private boolean isTakenFromRest() {
        return !map.added().isEmpty()
                && map.removed().isEmpty()
                && map.now().stream()
                        .filter(each -> each.passing() == Passing.REST)
                        .anyMatch(rest -> map.added().stream()
                                .allMatch(index -> index + map.added().size()
                                                >= map.now().indexOf(rest)
                                        && map.now().get(index).takesPosition()
                                        && rest.type()
                                                .replace("...", "")
                                                .replace("[]", "")
                                                .strip()
                                                .equals(map.now().get(index).type())));
    }

    /** As from {@code (to, text)} to {@code (*args)}, which still takes what the removed ones did. */
    private boolean isGatheredInRest() {
        return !map.removed().isEmpty()
                && map.added().stream().anyMatch(index -> map.now().get(index).passing() == Passing.REST);
    }

    /** Then the user has corrected the declaration to what the calls meant. */
    private boolean isNamedInNewOrder(CallSite site) {
        return map.isReordered()
                && site.arguments().size() == map.now().size()
                && IntStream.range(0, map.now().size())
                        .allMatch(index -> site.file()
                                .content(site.arguments().get(index).span())
                                .equals(map.now().get(index).name()));
    }

    /** Whether edited arguments are more like those that stood in their places than like those that should now. */
    private boolean keepsOrder(List<List<String>> then, List<List<String>> words, Binding old) {
        long unmoved = 0;
        long moved = 0;
        for (int index = 0; index < Math.min(words.size(), map.now().size()); index++) {
            int origin = map.origin(index).orElse(index);
            unmoved +=
                    words.get(index).stream().filter(then.get(index)::contains).count();
            moved += origin < then.size()
                    ? words.get(index).stream()
                            .filter(then.get(origin)::contains)
                            .count()
                    : 0;
        }
        return old.otherKeywords().isEmpty() && unmoved > moved;
    }

    private List<List<String>> words(CallSite site) {
        return site.words().stream()
                .map(argument -> argument.stream()
                        .map(word -> oldNames.getOrDefault(word, word))
                        .toList())
                .toList();
    }

    /** Whether the user has written its arguments. */
    boolean isEdited(CallSite site) {
        return baselineOf(site).filter(then -> words(then).equals(words(site))).isEmpty();
    }

    private Optional<CallSite> baselineOf(CallSite site) {
        if (diff.added().contains(site.file())) {
            return Optional.empty();
        }
        Optional<ChangedFile> changed = diff.changedAt(site.file().path());
        if (changed.isEmpty()) {
            return Optional.of(site);
        }
        ChangedFile file = changed.get();
        Node callee = site.file().root().at(site.use().name().start());
        String oldName = oldNames.getOrDefault(callee.text(), callee.text());
        Function<Node, Optional<CallSite>> callAt = name ->
                CallSite.of(new Use(file.before(), name.span(), site.use().role()));
        // By their order where that can be, since a diff takes a swapped f(a, b) for the f(b, a) that stood below it.
        Optional<CallSite> inOrder = Optional.ofNullable(oldCallees
                        .computeIfAbsent(new Mentions(file, oldName), this::byOrder)
                        .get(callee))
                .flatMap(callAt);
        Optional<CallSite> inPlace = file.keptFrom(callee)
                .or(() -> file.respelledFrom(callee).filter(old -> old.hasText(oldName)))
                .flatMap(callAt);
        // The order misleads where one call went and another came, and a diff where a function came between two.
        Predicate<CallSite> isInSameFunction = then -> holderOf(then).equals(holderOf(site));
        return inOrder.filter(isInSameFunction)
                .filter(then -> new HashSet<>(words(then)).equals(new HashSet<>(words(site))))
                .or(() -> inPlace.filter(isInSameFunction))
                .or(() -> inOrder.filter(isInSameFunction));
    }

    /** The old name of the function that a call is in. */
    private Optional<String> holderOf(CallSite site) {
        return site.file()
                .functionAround(site.position().offset())
                .map(function -> oldNames.getOrDefault(function.name(), function.name()));
    }

    /** For each present one, that of the baseline; empty if their number has changed. */
    private Map<Node, Node> byOrder(Mentions mentions) {
        String oldName = mentions.oldName();
        List<Node> then = mentions.file().before().names(oldName);
        List<Node> present = Stream.concat(Stream.of(oldName), oldNames.keySet().stream())
                .filter(name -> oldNames.getOrDefault(name, name).equals(oldName))
                .distinct()
                .flatMap(name -> mentions.file().now().names(name).stream())
                .sorted(Comparator.comparingInt(Node::start))
                .toList();
        return then.size() == present.size()
                ? IntStream.range(0, then.size()).boxed().collect(Collectors.toMap(present::get, then::get))
                : Map.of();
    }
}
