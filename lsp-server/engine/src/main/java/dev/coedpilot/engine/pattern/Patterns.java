package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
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
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every rewrite that the edits and the description suggest. Most are wrong: the later stages weigh their fit. */
public final class Patterns {
    /** Bounds the time after a huge change. The latest edits' rules come first. */
    private static final int MAX_RULES = 120;

    private final Moment moment;
    private final Function<Term, Occurrences> index;
    private final Map<String, BitSet> edited = new HashMap<>();

    private record Hit(Match match, Rewrite rewrite) {}

    private Patterns(Moment moment, Function<Term, Occurrences> index) {
        this.moment = moment;
        this.index = index;
    }

    /**
     * Best first. None touches a line that the user has just written.
     *
     * @param scope the paths that may be searched
     */
    public static Rewrites find(
            Moment moment, Function<Term, Occurrences> index, Predicate<String> scope, Cancellation cancellation) {
        Patterns patterns = new Patterns(moment, index);
        Search search = new Search(moment, index, scope);
        List<Hit> hits = new ArrayList<>();
        patterns.lessonsByRule().entrySet().stream().limit(MAX_RULES).forEach(rule -> {
            cancellation.check();
            hits.addAll(patterns.hits(rule.getKey(), rule.getValue(), search));
        });
        Imports imports = new Imports(moment, index);
        return new Rewrites(Stream.of(
                        patterns.joinedInLines(hits),
                        hits.stream().map(Hit::rewrite),
                        patterns.edits().flatMap(edit -> imports.of(edit).stream()))
                .flatMap(Function.identity())
                .filter(rewrite -> scope.test(rewrite.place().path()) && !patterns.isInNewLines(rewrite.place()))
                .toList());
    }

    /** The imports that new lines at a place would need, for names that the prior edits brought in. */
    public static List<Replacement> importsFor(
            Moment moment, Function<Term, Occurrences> index, Place place, List<String> lines) {
        Change change = Change.of(place.path(), moment.snapshot().text(place.path()), place.range(), lines);
        Set<String> broughtIn = moment.recentEdits().stream()
                .flatMap(edit ->
                        Names.onlyIn(edit.change().after(), edit.change().before()).stream())
                .collect(Collectors.toSet());
        return new Imports(moment, index)
                .of(new Edit(change, place.range(), 0)).stream()
                        .filter(rewrite ->
                                rewrite.kind() == Rewrite.Kind.NEEDED_IMPORT && broughtIn.contains(rewrite.subject()))
                        .map(rewrite -> new Replacement(rewrite.place().range(), rewrite.lines()))
                        .toList();
    }

    private Stream<Edit> edits() {
        return moment.recentEdits().stream()
                .filter(edit -> !edit.createsFile()
                        && moment.snapshot().find(edit.path()).isPresent());
    }

    private Map<Rule, List<Lesson>> lessonsByRule() {
        ToDoubleFunction<Term> rarity = term -> index.apply(term).rarity();
        return Stream.concat(
                        Lessons.ofDescription(moment.description()).stream(),
                        edits().flatMap(edit ->
                                Lessons.ofEdit(edit, moment.snapshot().text(edit.path()), rarity).stream()))
                .collect(Collectors.groupingBy(Lesson::rule, LinkedHashMap::new, Collectors.toList()));
    }

    private List<Hit> hits(Rule rule, List<Lesson> lessons, Search search) {
        List<Edit> examples = lessons.stream()
                .flatMap(lesson -> lesson.edit().stream())
                .distinct()
                .toList();
        record Changed(Search.Found found, Place place, List<String> lines) {}
        List<Changed> changes = new ArrayList<>();
        for (Search.Found found :
                search.find(rule, examples.stream().map(Edit::path).collect(Collectors.toCollection(TreeSet::new)))) {
            Match.Result result = found.match().in(moment.snapshot().text(found.path()));
            if ((!result.range().isEmpty() || !result.lines().isEmpty())
                    && !result.orphansLinesOf(moment.snapshot().text(found.path()))) {
                changes.add(new Changed(found, new Place(found.path(), result.range()), result.lines()));
            }
        }
        int passedOver = (int) changes.stream()
                .filter(change -> isInNewLines(change.place()) || liesBetween(change.place(), examples))
                .count();
        Surroundings common = lessons.stream()
                .map(Lesson::surroundings)
                .reduce(Surroundings::sharedWith)
                .orElseThrow();
        double rarity = rule.anchors().stream()
                .mapToDouble(anchor -> index.apply(anchor).rarity())
                .max()
                .orElse(0);
        Map<String, Long> inFile = changes.stream()
                .collect(Collectors.groupingBy(change -> change.place().path(), Collectors.counting()));
        List<Hit> hits = new ArrayList<>();
        for (Changed change : changes) {
            Surroundings here = change.found().surroundings();
            Lesson closest = Collections.max(
                    lessons,
                    Comparator.comparingInt(
                            lesson -> lesson.surroundings().sharedWith(here).size()));
            Surroundings shared = closest.surroundings().sharedWith(here);
            Rewrite.Fit fit = new Rewrite.Fit(
                    Math.max(examples.size(), 1),
                    changes.size(),
                    inFile.getOrDefault(change.place().path(), 0L).intValue(),
                    passedOver,
                    shared.left().size(),
                    shared.right().size(),
                    examples.size() < 2 ? Double.NaN : (common.sharedWith(here).size() + 1.0) / (common.size() + 1),
                    rarity,
                    here.zone(),
                    here.zone() == shared.zone(),
                    here.line() == shared.line(),
                    lessons.stream().mapToDouble(Lesson::shareOfEdit).max().orElse(1),
                    shared.line() == Surroundings.LineKind.HEADING);
            hits.add(new Hit(
                    change.found().match(),
                    new Rewrite(change.place(), change.lines(), rule.kind(), closest.edit(), rule.subject(), fit)));
        }
        return hits;
    }

    private boolean isInNewLines(Place place) {
        BitSet lines = edited.computeIfAbsent(place.path(), moment::editedLines);
        LineRange range = place.range();
        return range.isEmpty()
                ? lines.get(range.start()) || (range.start() > 0 && lines.get(range.start() - 1))
                : !lines.get(range.start(), range.end()).isEmpty();
    }

    private static boolean liesBetween(Place place, List<Edit> examples) {
        List<Integer> starts = examples.stream()
                .filter(edit -> edit.path().equals(place.path()))
                .map(edit -> edit.range().start())
                .toList();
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
        Text text = moment.snapshot().text(best.place().path());
        return chosen.stream()
                .sorted(Comparator.comparingInt(Match::startColumn))
                .reduce((first, later) -> first.joinedWith(later, text.line(first.startLine())))
                .map(all -> best.changing(best.place(), all.in(text).lines()));
    }
}
