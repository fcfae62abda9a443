package dev.coedpilot.bench.finish;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.bench.finish.LaneResult.Flag;
import dev.coedpilot.bench.finish.cases.BrokenPlace;
import dev.coedpilot.bench.finish.cases.Checkout;
import dev.coedpilot.bench.finish.cases.Dialect;
import dev.coedpilot.bench.finish.cases.EditCase;
import dev.coedpilot.bench.finish.cases.EditKind;
import dev.coedpilot.bench.finish.cases.Lineage;
import dev.coedpilot.bench.finish.cases.Mention;
import dev.coedpilot.bench.finish.cases.Mention.Meaning;
import dev.coedpilot.bench.finish.cases.Oracle;
import dev.coedpilot.bench.finish.cases.Trees;
import dev.coedpilot.bench.finish.check.Line;
import dev.coedpilot.bench.finish.check.Problem;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds the lane's flags and fixes in one case against the truth. docs/dev/benchmarks.md has the definitions. */
final class Judge {
    private final Checkout checkout;
    private final Set<String> checked;
    private final Optional<Oracle> oracle;
    private final EditCase edit;
    private final LaneResult result;
    private final Map<String, Text> edited;
    private final Lineage fixes;
    private final List<Problem> left;
    private final List<String> notes = new ArrayList<>();

    /** @param oracle without one, only what the case has stored is used */
    Judge(Checkout checkout, Set<String> checked, Optional<Oracle> oracle, EditCase edit, LaneResult result) {
        this.checkout = checkout;
        this.checked = checked;
        this.oracle = oracle;
        this.edit = edit;
        this.result = result;
        edited = edit.edited().over(checkout.files());
        fixes = new Lineage(edited, result.applied());
        left = oracle.filter(unused -> edit.kind() == EditKind.RENAME_AT_USE || !edited.equals(result.applied()))
                .map(compiler -> compiler.newErrors(result.applied(), edit.focus()))
                .orElse(edit.errors());
    }

    CaseScore score() {
        result.notes().forEach(note -> notes.add("LANE " + edit.id() + " " + note));
        int flagged = 0;
        int gone = 0;
        for (BrokenPlace place : edit.broken()) {
            if (result.flags().stream().anyMatch(flag -> covers(flag, place))) {
                flagged++;
            } else if (isGone(place)) {
                gone++;
                note("GONE", place.line(), edited, place.message());
            } else {
                note("MISS", place.line(), edited, place.message());
            }
        }
        Set<Line> namesakeLines = changedNamesakes();
        List<Verdict> verdicts = new ArrayList<>();
        for (Flag flag : result.flags()) {
            Verdict verdict = verdict(flag, namesakeLines);
            verdicts.add(verdict);
            if (verdict.judgement != Verdict.Judgement.RIGHT) {
                String label = verdict.judgement == Verdict.Judgement.WRONG ? "WRONG" : "UNJUDGED";
                note(label, firstLine(flag), edited, verdict.ground + "; flagged as: " + flag.reason());
            }
        }
        namesakeLines.forEach(line -> note("OTHER-SYMBOL", line, edited, "became: " + writtenFor(line)));
        int wrongWrites = namesakeLines.size()
                + oracle.map(compiler -> badLines() + reboundLines(compiler)).orElse(0);
        return new CaseScore(edit, flagged, gone, verdicts, left.isEmpty(), wrongWrites, notes);
    }

    private static Line firstLine(Flag flag) {
        return new Line(flag.place().path(), flag.place().range().start());
    }

    private boolean covers(Flag flag, BrokenPlace place) {
        return place.line().isIn(flag.place())
                || place.extent().collidesWith(flag.place())
                || (edit.kind() == EditKind.ADD_ABSTRACT_METHOD && isAboutTypeOf(flag, place));
    }

    /** Go and Python report a missing method where the type is used, and javac at its header. */
    private boolean isAboutTypeOf(Flag flag, BrokenPlace place) {
        return typeAround(firstLine(flag))
                .filter(type -> checkout.dialect() == Dialect.JAVA
                        ? typeAround(place.line()).equals(Optional.of(type))
                                && place.message().contains(type.name())
                        : !type.name().equals(edit.name())
                                && Checkout.word(type.name())
                                        .matcher(place.message())
                                        .find())
                .isPresent();
    }

    private Optional<Declaration> typeAround(Line line) {
        return checkout.parse(edited, line.path()).flatMap(file -> Trees.typeAround(file, line.index()));
    }

    /** A hidden reference never had an error, so it is gone only once its file has none. */
    private boolean isGone(BrokenPlace place) {
        boolean isHidden =
                edit.errors().stream().noneMatch(error -> error.line().equals(place.line()));
        return oracle.isPresent()
                && fixes.follow(place.line())
                        .map(now -> left.stream()
                                .noneMatch(error -> isHidden
                                        ? error.line().path().equals(now.path())
                                        : error.line().equals(now)))
                        .orElse(true);
    }

    private Verdict verdict(Flag flag, Set<Line> namesakeLines) {
        Place place = flag.place();
        if (namesakeLines.stream().anyMatch(line -> line.isIn(place))) {
            return Verdict.OTHER_SYMBOL;
        }
        if (edit.errors().stream().anyMatch(error -> error.line().isIn(place))
                || edit.broken().stream().anyMatch(broken -> covers(flag, broken))) {
            return Verdict.AT_ERROR;
        }
        Set<Meaning> meanings = edit.mentions().stream()
                .filter(mention -> edit.kind().isRename()
                        ? mention.line().isIn(place)
                        : mention.extent().collidesWith(place))
                .map(Mention::meaning)
                .collect(Collectors.toSet());
        if (meanings.contains(Meaning.SAME)) {
            // After these edits a use may be as good as before.
            return EnumSet.of(
                                    EditKind.REORDER_PARAMETERS,
                                    EditKind.CHANGE_RESULT,
                                    EditKind.MAKE_ASYNC,
                                    EditKind.ADD_ABSTRACT_METHOD)
                            .contains(edit.kind())
                    ? Verdict.UNBROKEN
                    : Verdict.AT_REFERENCE;
        }
        if (!checkout.dialect().isOf(place.path())
                || (!checked.contains(place.path()) && checkout.files().containsKey(place.path()))) {
            return meanings.equals(Set.of(Meaning.OTHER)) ? Verdict.OTHER_SYMBOL : Verdict.OUTSIDE_BUILD;
        }
        if (meanings.equals(Set.of(Meaning.TEXT))) {
            return Verdict.IN_TEXT;
        }
        boolean isWritten = fixes.diff(place.path()).hunks().stream()
                .anyMatch(hunk -> hunk.before().isOn(place.range()));
        if (isWritten && oracle.isPresent() && isNeeded(List.of(place))) {
            return Verdict.NEEDED;
        }
        if (meanings.contains(Meaning.UNRESOLVED)) {
            return Verdict.UNTYPED;
        }
        if (meanings.contains(Meaning.OTHER)) {
            return Verdict.OTHER_SYMBOL;
        }
        // Outside Java a type can lack a method without an error, as long as nothing checked depends on that.
        if (edit.kind() == EditKind.ADD_ABSTRACT_METHOD && checkout.dialect() != Dialect.JAVA) {
            return Verdict.UNBROKEN;
        }
        return isWritten && oracle.isEmpty() ? Verdict.NOT_UNDONE : Verdict.NEEDLESS;
    }

    /** Whether the fixed project has more errors once these places are as they were. */
    private boolean isNeeded(List<Place> places) {
        Map<String, Text> undone = new TreeMap<>(result.applied());
        for (String path : places.stream().map(Place::path).distinct().toList()) {
            List<Hunk> hunks = fixes.diff(path).hunks().stream()
                    .flatMap(Hunk::lineByLine)
                    .filter(hunk -> places.stream()
                            .anyMatch(place ->
                                    place.path().equals(path) && hunk.before().isOn(place.range())))
                    .collect(Collectors.toCollection(ArrayList::new));
            Collections.reverse(hunks);
            for (Hunk hunk : hunks) {
                undone.computeIfPresent(
                        fixes.follow(path).orElse(path),
                        (unused, text) -> text.replace(
                                hunk.after(), requireNonNull(edited.get(path)).lines(hunk.before())));
            }
        }
        return oracle.orElseThrow().newErrors(undone, edit.focus()).size() > left.size();
    }

    /** The lines on which the fixes changed a namesake, unless the compiler demands that, as structural types may. */
    private Set<Line> changedNamesakes() {
        Set<Line> lines = edit.mentions().stream()
                .filter(mention -> mention.is(Meaning.OTHER))
                .flatMap(mention -> edit.kind().isRename()
                        ? Stream.of(mention.line()).filter(this::lostNamesake)
                        : changedWithoutCause(mention.extent()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        // They are undone together first, as the uses of a namesake that was renamed whole need each other.
        if (oracle.isPresent()
                && !lines.isEmpty()
                && isNeeded(lines.stream().map(Line::place).toList())) {
            lines.removeIf(line -> isNeeded(List.of(line.place())));
        }
        return lines;
    }

    private boolean lostNamesake(Line line) {
        return fixes.changes(line)
                && Checkout.word(edit.name())
                                .matcher(writtenFor(line))
                                .results()
                                .count()
                        < namesakes(edit.mentions(), line);
    }

    private static long namesakes(List<Mention> mentions, Line line) {
        return mentions.stream()
                .filter(mention -> mention.is(Meaning.OTHER) && mention.line().equals(line))
                .count();
    }

    private Stream<Line> changedWithoutCause(Place place) {
        return IntStream.range(place.range().start(), place.range().end())
                .mapToObj(index -> new Line(place.path(), index))
                .filter(fixes::changes)
                .filter(line -> edit.broken().stream().noneMatch(broken -> line.isIn(broken.extent())))
                .filter(line -> edit.mentions().stream()
                        .noneMatch(mention -> mention.is(Meaning.SAME) && line.isIn(mention.extent())));
    }

    private String writtenFor(Line line) {
        return fixes.follow(line)
                .map(now -> now.textIn(result.applied()).strip())
                .orElse("");
    }

    /** Errors on lines that the fixes wrote, and those that they caused rather than uncovered. */
    private int badLines() {
        Lineage back = new Lineage(result.applied(), edited);
        int count = 0;
        for (Problem error : left) {
            boolean isOld = !back.changes(error.line())
                    && back.follow(error.line())
                            .filter(line -> edit.errors().stream()
                                            .anyMatch(old -> old.line().equals(line))
                                    || line.equals(edit.declaration())
                                    || error.message().contains(edit.kind().isRename() ? edit.newName() : edit.name())
                                    || edit.mentions().stream()
                                            .anyMatch(mention ->
                                                    !mention.is(Meaning.TEXT) && line.isIn(mention.extent())))
                            .isPresent();
            if (!isOld) {
                count++;
            }
            if (!isOld || edit.kind().isMechanical()) {
                note(isOld ? "LEFT" : "BAD-WRITE", error.line(), result.applied(), error.message());
            }
        }
        return count;
    }

    /** The uses that the fixes rewrote into uses of something else, such as another overload. */
    private int reboundLines(Oracle compiler) {
        List<Line> rewritten = edit.mentions().stream()
                .filter(mention -> mention.is(Meaning.SAME) && !edit.kind().isRename())
                .filter(mention -> fixes.diff(mention.line().path()).hunks().stream()
                        .anyMatch(hunk -> edit.kind() == EditKind.MOVE_DECLARATION
                                || hunk.before().isOn(mention.extent().range())))
                .map(Mention::line)
                .distinct()
                .toList();
        Optional<Declaration> declaration = Optional.ofNullable(edit.declaration())
                .flatMap(fixes::follow)
                .flatMap(line -> checkout.parse(result.applied(), line.path())
                        .flatMap(file -> Trees.declarationNear(file, edit.name(), line.index())));
        if (rewritten.isEmpty() || declaration.isEmpty()) {
            return 0;
        }
        Set<String> paths = new TreeSet<>(Set.of(declaration.get().file().path()));
        rewritten.forEach(line -> fixes.follow(line.path()).ifPresent(paths::add));
        edit.mentions().stream()
                .filter(mention -> mention.is(Meaning.SAME) && mention.role() == Mention.Role.DECLARATION)
                .forEach(mention -> fixes.follow(mention.line().path()).ifPresent(paths::add));
        List<Mention> now = compiler.references(result.applied(), paths, declaration.get())
                .map(Oracle.References::mentions)
                .orElse(List.of());
        List<Line> rebound = rewritten.stream()
                .filter(line -> fixes.follow(line)
                        .filter(later ->
                                left.stream().noneMatch(error -> error.line().equals(later)))
                        .filter(later -> namesakes(now, later) > 0
                                && now.stream()
                                        .noneMatch(mention -> mention.is(Meaning.SAME)
                                                && mention.line().equals(later)))
                        .isPresent())
                .toList();
        rebound.forEach(line -> note("REBOUND", line, edited, "now names something else: " + writtenFor(line)));
        return rebound.size();
    }

    private void note(String label, Line line, Map<String, Text> files, String remark) {
        notes.add(label + " " + edit.id() + " " + line + "\n    "
                + line.textIn(files).strip() + "\n    " + remark.replaceAll("\\s+", " "));
    }
}
