package dev.coedpilot.server.report;

import dev.coedpilot.engine.follow.idioms.Repetition;
import dev.coedpilot.engine.predict.CheckedMatches;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The sentences about results that go with every format. */
public final class Remarks {
    private Remarks() {}

    /** Empty if the limit leaves out nothing. */
    public static Optional<String> cut(Results results) {
        int omitted = results.suggestions().size()
                - results.listedSuggestions().size()
                + results.unresolved().size()
                - results.listedUnresolved().size();
        return omitted == 0
                ? Optional.empty()
                : Optional.of("--limit " + results.limit().orElseThrow() + " leaves "
                        + Printable.count(omitted, "flagged place") + " out of the list.");
    }

    /** Empty if the change has no use in a file that is never changed. */
    static Optional<String> readOnlyUses(ListedChange change) {
        Map<String, Integer> uses = change.known().readOnlyUses();
        return uses.isEmpty()
                ? Optional.empty()
                : Optional.of(Printable.count(
                                uses.values().stream().mapToInt(count -> count).sum(), "use")
                        + " of `" + change.known().name()
                        + "` in generated or excluded files, which are never changed: "
                        + counted(uses));
    }

    public static List<String> readOnlyUses(Results results) {
        return results.changes().stream()
                .flatMap(change -> readOnlyUses(change).stream())
                .toList();
    }

    /** What a repeated change does not take, before any text is checked. */
    public static List<String> beyond(Repetition repetition) {
        List<String> notes = new ArrayList<>();
        if (repetition.unlike() > 0) {
            notes.add("Not counted: " + Printable.count(repetition.unlike(), "similar place")
                    + " without something that all your examples share. One more example, there, widens the change.");
        }
        if (repetition.isCut()) {
            notes.add("Only the nearest files were searched, so there may be more matches.");
        }
        return notes;
    }

    /** The matches that are left out, counted by their reasons. */
    public static List<String> leftOut(List<CheckedMatches.LeftOut> matches) {
        Map<String, List<String>> byReason = new LinkedHashMap<>();
        matches.forEach(each -> byReason.computeIfAbsent(each.reason(), unused -> new ArrayList<>())
                .add(LineNumbers.name(each.place())));
        return byReason.entrySet().stream()
                .map(each -> "Left out " + Printable.matches(each.getValue().size()) + ", as " + each.getKey() + ": "
                        + Printable.some(each.getValue()) + ".")
                .toList();
    }

    static String counted(Map<String, Integer> byPath) {
        return Printable.some(byPath.entrySet().stream()
                .map(file -> file.getKey() + " (" + file.getValue() + ")")
                .toList());
    }

    /** What the user must do about the places that no rule can finish; empty if there are none. */
    public static Optional<String> nextStep(Results results) {
        int open = results.withoutSafeText().size();
        String values = results.changes().stream()
                .flatMap(change -> change.known().needs().stream())
                .distinct()
                .map(name -> "--value " + name + "=…")
                .collect(Collectors.joining(" "));
        String them = open == 1 ? "it" : "them";
        return open == 0
                ? Optional.empty()
                : Optional.of(Printable.count(open, "known place") + (open == 1 ? " has" : " have") + " no safe text. "
                        + (values.isEmpty()
                                ? "Change " + them + " by hand."
                                : "Give " + values + ", use --interactive, or change " + them + " by hand."));
    }

    /** The first few of those places, each with its reason, and then the next step. */
    public static List<String> whatIsLeft(Results results) {
        List<ListedPlace> open = results.withoutSafeText();
        List<String> lines = new ArrayList<>();
        open.stream()
                .limit(Printable.MAX_NAMED)
                .forEach(each -> lines.add("  " + LineNumbers.name(each.place()) + "  " + each.reason()));
        if (open.size() > lines.size()) {
            lines.add("  and " + (open.size() - lines.size()) + " more, which --format json lists");
        }
        nextStep(results).ifPresent(lines::add);
        return lines;
    }
}
