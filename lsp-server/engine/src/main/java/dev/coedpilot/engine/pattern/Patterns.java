package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.pattern.imports.NeededImport;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Scope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every rewrite that the edits and the description suggest. Most are wrong: the later stages weigh their fit. */
public final class Patterns {
    /** Bounds the time after a huge change. The latest edits' rules come first. */
    private static final int MAX_RULES = 120;

    private final PredictionInput input;
    private final Function<Term, Occurrences> index;
    private final Map<String, BitSet> edited = new HashMap<>();

    private record Hit(Match match, Rewrite rewrite) {}

    private Patterns(PredictionInput input, Function<Term, Occurrences> index) {
        this.input = input;
        this.index = index;
    }

    /**
     * Best first. None touches a line that the user has just written.
     */
    public static Rewrites find(
            PredictionInput input, Function<Term, Occurrences> index, Scope scope, Cancellation cancellation) {
        Patterns patterns = new Patterns(input, index);
        Search search = new Search(input, index, scope);
        List<Hit> hits = new ArrayList<>();
        patterns.learnedByRule().entrySet().stream().limit(MAX_RULES).forEach(rule -> {
            cancellation.check();
            hits.addAll(patterns.hits(rule.getKey(), rule.getValue(), search));
        });
        Imports imports = new Imports(input, index);
        return new Rewrites(Stream.of(
                        patterns.joinedInLines(hits),
                        hits.stream().map(Hit::rewrite),
                        patterns.edits().flatMap(edit -> imports.of(edit).stream()))
                .flatMap(Function.identity())
                .filter(rewrite -> scope.contains(rewrite.place().path()) && !patterns.isInNewLines(rewrite.place()))
                .toList());
    }

    /** The imports that new lines at a place would need, for names that the prior edits brought in. */
    public static List<NeededImport> importsFor(
            PredictionInput input, Function<Term, Occurrences> index, Place place, List<String> lines) {
        Change change = Change.of(place.path(), input.snapshot().text(place.path()), place.range(), lines);
        Set<String> broughtIn = input.recentEdits().stream()
                .flatMap(edit ->
                        Names.onlyIn(edit.change().after(), edit.change().before()).stream())
                .collect(Collectors.toSet());
        return new Imports(input, index)
                .neededBy(new Edit(change, place.range(), 0)).stream()
                        .map(Imports.Found::needed)
                        .filter(needed -> broughtIn.contains(needed.name()))
                        .toList();
    }

    private Stream<Edit> edits() {
        return input.recentEdits().stream()
                .filter(edit -> !edit.createsFile()
                        && input.snapshot().find(edit.path()).isPresent());
    }

    private Map<Rule, List<LearnedRule>> learnedByRule() {
        ToDoubleFunction<Term> rarity = term -> index.apply(term).rarity();
        return Stream.concat(
                        RuleLearner.ofDescription(input.description()).stream(),
                        edits().flatMap(edit -> RuleLearner.ofEdit(edit, input, rarity).stream()))
                .collect(Collectors.groupingBy(LearnedRule::rule, LinkedHashMap::new, Collectors.toList()));
    }

    private List<Hit> hits(Rule rule, List<LearnedRule> learnedRules, Search search) {
        List<Edit> examples = learnedRules.stream()
                .flatMap(learned -> learned.edit().stream())
                .distinct()
                .toList();
        record Changed(Search.Found found, Place place, List<String> lines) {}
        List<Changed> changes = new ArrayList<>();
        for (Search.Found found :
                search.find(rule, examples.stream().map(Edit::path).collect(Collectors.toCollection(TreeSet::new)))) {
            Match.Result result = found.match().in(input.snapshot().text(found.path()));
            if ((!result.range().isEmpty() || !result.lines().isEmpty())
                    && !result.orphansLinesOf(input.snapshot().text(found.path()))) {
                changes.add(new Changed(found, new Place(found.path(), result.range()), result.lines()));
            }
        }
        int passedOver = (int) changes.stream()
                .filter(change -> isInNewLines(change.place()) || liesBetween(change.place(), examples))
                .count();
        Surroundings common = learnedRules.stream()
                .map(LearnedRule::surroundings)
                .reduce(Surroundings::sharedWith)
                .orElseThrow();
        double rarity = rule.anchors().stream()
                .mapToDouble(anchor -> index.apply(anchor).rarity())
                .max()
                .orElse(0);
        Map<String, List<Place>> inFile =
                changes.stream().map(Changed::place).collect(Collectors.groupingBy(Place::path));
        List<Hit> hits = new ArrayList<>();
        for (Changed change : changes) {
            Surroundings here = change.found().surroundings();
            LearnedRule closest = Collections.max(
                    learnedRules,
                    Comparator.comparingInt(
                            learned -> learned.surroundings().sharedWith(here).size()));
            Surroundings shared = closest.surroundings().sharedWith(here);
            Rewrite.Fit fit = new Rewrite.Fit(
                    Math.max(examples.size(), 1),
                    changes.size(),
                    inFile.getOrDefault(change.place().path(), List.of()).size(),
                    passedOver,
                    shared.left().size(),
                    shared.right().size(),
                    examples.size() < 2 ? Double.NaN : (common.sharedWith(here).size() + 1.0) / (common.size() + 1),
                    rarity,
                    here.zone(),
                    here.zone() == shared.zone(),
                    here.line() == shared.line(),
                    learnedRules.stream()
                            .mapToDouble(LearnedRule::shareOfEdit)
                            .max()
                            .orElse(1),
                    shared.line() == Surroundings.LineKind.DECLARATION,
                    progress(change.place(), examples, inFile));
            hits.add(new Hit(
                    change.found().match(),
                    new Rewrite(change.place(), change.lines(), rule.kind(), closest.edit(), rule.subject(), fit)));
        }
        return hits;
    }

    private static Rewrite.Progress progress(Place place, List<Edit> examples, Map<String, List<Place>> matches) {
        Set<String> files = examples.stream().map(Edit::path).collect(Collectors.toSet());
        int start = place.range().start();
        List<Integer> starts = startsIn(place.path(), examples);
        int above = starts.stream()
                .filter(each -> each <= start)
                .max(Comparator.naturalOrder())
                .orElse(-1);
        return new Rewrite.Progress(
                starts.size(),
                files.size(),
                files.stream()
                        .mapToInt(path -> matches.getOrDefault(path, List.of()).size())
                        .sum(),
                (int) matches.getOrDefault(place.path(), List.of()).stream()
                        .filter(each ->
                                above < each.range().start() && each.range().start() < start)
                        .count());
    }

    private static List<Integer> startsIn(String path, List<Edit> examples) {
        return examples.stream()
                .filter(edit -> edit.path().equals(path))
                .map(edit -> edit.range().start())
                .toList();
    }

    private boolean isInNewLines(Place place) {
        BitSet lines = edited.computeIfAbsent(place.path(), input::editedLines);
        LineRange range = place.range();
        return range.isEmpty()
                ? lines.get(range.start()) || (range.start() > 0 && lines.get(range.start() - 1))
                : !lines.get(range.start(), range.end()).isEmpty();
    }

    private static boolean liesBetween(Place place, List<Edit> examples) {
        List<Integer> starts = startsIn(place.path(), examples);
        return starts.stream().anyMatch(start -> start < place.range().start())
                && starts.stream().anyMatch(start -> start > place.range().start());
    }

    /** For each line with several changes that do not touch, one rewrite that makes them all. */
    private Stream<Rewrite> joinedInLines(List<Hit> hits) {
        return hits.stream()
                .filter(hit -> hit.match().staysInLine()
                        && hit.rewrite().kind() != Rewrite.Kind.RENAME_PART
                        && !hit.rewrite().isDoubtful())
                .sorted(Comparator.comparing(Hit::rewrite, Rewrite.BEST_FIRST))
                .collect(Collectors.groupingBy(hit -> hit.rewrite().place(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(inLine -> joined(inLine).stream());
    }

    private Optional<Rewrite> joined(List<Hit> inLine) {
        List<Match> chosen = new ArrayList<>();
        inLine.stream()
                .map(Hit::match)
                .filter(match -> chosen.stream().noneMatch(match::touches))
                .forEachOrdered(chosen::add);
        if (chosen.size() == 1) {
            return Optional.empty();
        }
        Rewrite best = inLine.get(0).rewrite();
        Text text = input.snapshot().text(best.place().path());
        return chosen.stream()
                .sorted(Comparator.comparingInt(Match::startColumn))
                .reduce((first, later) -> first.joinedWith(later, text.line(first.startLine())))
                .map(all -> best.changing(best.place(), all.in(text).lines()));
    }
}
