package dev.coedpilot.server.finish;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.KnownChange;
import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.server.patch.Plan;
import dev.coedpilot.server.patch.PlannedFix;
import dev.coedpilot.server.report.ListedChange;
import dev.coedpilot.server.report.ListedPlace;
import dev.coedpilot.server.report.ListedRepetition;
import dev.coedpilot.server.report.TextReport;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Goes through the flagged places one by one, as {@code git add -p} does through hunks. It writes nothing itself. */
public final class Interaction {
    private final Questions questions;
    private final TextReport report;
    private final Planner planner;
    private final Draft draft;
    private final Map<String, String> ids = new HashMap<>();
    private final Set<String> skipped = new HashSet<>();

    /** The changes that the user wants all of, with how many fixes each had at the last look. */
    private final Map<String, Integer> wanted = new HashMap<>();

    /** The parameters that the user has typed a value for, by their changes. */
    private final Map<String, List<String>> typed = new HashMap<>();

    private KnownWork known;
    private String shownChange = "";

    private enum Next {
        GO_ON,
        LOOK_AGAIN,
        QUIT
    }

    public Interaction(KnownWork known, Planner planner, Questions questions, TextReport report) {
        this.known = known;
        this.planner = planner;
        this.questions = questions;
        this.report = report;
        draft = new Draft(known.input().now(), known.input().errors());
    }

    /**
     * What the user accepts.
     *
     * @param guesses the flagged ones
     */
    public Plan run(Findings first, List<ListedRepetition> repeated, Repetitions texts, List<ListedPlace> guesses) {
        Findings findings = first;
        Next next = askAboutAll(findings);
        while (next == Next.LOOK_AGAIN) {
            draft.settle();
            findings = known.at(draft.texts(), draft.errors()).find();
            next = askAboutAll(findings);
        }
        if (next == Next.GO_ON) {
            List<Place> broken =
                    findings.places().stream().map(KnownPlace::place).toList();
            new GuessQuestions(questions, report, draft, broken).ask(repeated, texts, guesses);
        }
        return draft.plan(planner);
    }

    /** With the values that the user has typed. */
    public KnownWork known() {
        return known;
    }

    private Next askAboutAll(Findings findings) {
        for (KnownChange each : findings.changes()) {
            List<KnownPlace> places = findings.placesOf(each);
            String id = ids.computeIfAbsent(each.key(), unused -> "X" + (ids.size() + 1));
            Next next = askAboutChange(new ListedChange(id, each, places.size()), places);
            if (next != Next.GO_ON) {
                return next;
            }
        }
        return draft.hasPending() ? Next.LOOK_AGAIN : Next.GO_ON;
    }

    /** Places with a fix come first, since their texts may settle the others. */
    private Next askAboutChange(ListedChange change, List<KnownPlace> places) {
        String key = change.known().key();
        List<KnownPlace> open = places.stream()
                .filter(place -> place.changeKey().equals(key) && !draft.isPassed(place))
                // The question at its import is the question for them all.
                .filter(place -> !ListedPlace.known(place, change.id(), fix -> Optional.empty())
                        .isMendedElsewhere())
                .sorted(Comparator.comparing(place -> place.fix().isEmpty()))
                .toList();
        // If fixes do not get fewer, accepting them unasked would never end.
        wanted.computeIfPresent(key, (unused, last) -> withFix(open) < last ? last : null);
        for (int index = 0; index < open.size() && !skipped.contains(key); index++) {
            KnownPlace place = open.get(index);
            if (place.fix().map(fix -> !draft.accepts(fix.changes())).orElseGet(draft::hasPending)) {
                return Next.LOOK_AGAIN;
            }
            Next next = askAboutPlace(change, place, "(" + (index + 1) + "/" + open.size() + ") ", withFix(open));
            if (next != Next.GO_ON) {
                return next;
            }
        }
        return Next.GO_ON;
    }

    private static int withFix(List<KnownPlace> places) {
        return (int) places.stream().filter(place -> place.fix().isPresent()).count();
    }

    private Next askAboutPlace(ListedChange change, KnownPlace place, String progress, int fixes) {
        String key = change.known().key();
        ListedPlace listed = ListedPlace.known(place, change.id(), planner.files()::objection);
        boolean canWrite = !listed.fixes().isEmpty() || change.isRenameOfFile(listed);
        String answer = canWrite && wanted.containsKey(key) ? Questions.ALL : ask(change, place, listed, progress);
        switch (answer) {
            case Questions.YES -> accept(change, place, listed);
            case Questions.ALL -> {
                wanted.put(key, Math.max(fixes, 1));
                accept(change, place, listed);
            }
            case Questions.NO -> draft.pass(place);
            case Questions.SKIP -> skipped.add(key);
            case Questions.VALUE -> {
                return askForValues(key, namesToAskFor(change));
            }
            case Questions.QUIT -> {
                return Next.QUIT;
            }
            default -> {
                ChangeSet offer =
                        offers(place).get(Integer.parseInt(answer) - 1).changes();
                draft.accept(new PlannedFix(place.place(), 1, true, offer));
                return Next.LOOK_AGAIN;
            }
        }
        return Next.GO_ON;
    }

    private void accept(ListedChange change, KnownPlace place, ListedPlace listed) {
        if (change.isRenameOfFile(listed)) {
            draft.rename(place.place().path(), change.known().newPath().orElseThrow());
            draft.pass(place);
        } else {
            draft.accept(listed.plannedFix());
        }
    }

    private String ask(ListedChange change, KnownPlace place, ListedPlace listed, String progress) {
        if (!shownChange.equals(change.id())) {
            shownChange = change.id();
            report.change(change);
        }
        boolean canWrite = !listed.fixes().isEmpty() || change.isRenameOfFile(listed);
        Map<String, String> choices = new LinkedHashMap<>();
        if (change.isRenameOfFile(listed)) {
            report.renameOfFile(listed);
        } else if (canWrite) {
            report.suggestion(listed);
        } else {
            report.unresolved(listed, draft.texts().text(place.place().path()), Optional.empty());
        }
        if (canWrite) {
            choices.put(Questions.YES, "accept this fix");
            choices.put(Questions.ALL, "accept this and all further fixes of this change");
        }
        List<String> names = namesToAskFor(change);
        if (canWrite ? typed.containsKey(change.known().key()) : !names.isEmpty()) {
            choices.put(
                    Questions.VALUE, "give " + (canWrite ? "another" : "a") + " value for " + String.join(", ", names));
        }
        List<KnownPlace.Offer> offers = offers(place);
        for (int index = 0; index < offers.size(); index++) {
            choices.put(String.valueOf(index + 1), offers.get(index).title());
        }
        if (!canWrite) {
            choices.forEach((answer, meaning) -> report.note(answer + " - " + meaning));
        }
        choices.put(Questions.NO, "leave this place");
        choices.put(Questions.SKIP, "skip the rest of this change");
        return questions.choose(progress + (canWrite ? "Accept this fix" : "What now"), choices);
    }

    private List<KnownPlace.Offer> offers(KnownPlace place) {
        return place.offers().stream()
                .filter(offer -> planner.files().objection(offer.changes()).isEmpty())
                .toList();
    }

    private List<String> namesToAskFor(ListedChange change) {
        return Stream.concat(
                        typed.getOrDefault(change.known().key(), List.of()).stream(), change.known().needs().stream())
                .distinct()
                .toList();
    }

    private Next askForValues(String key, List<String> names) {
        for (String name : names) {
            Optional<String> value = questions.line("Value for " + name + ": ");
            if (value.isEmpty()) {
                return Next.QUIT;
            }
            if (!value.get().isEmpty()) {
                known = known.withValues(Map.of(name, value.get()));
                typed.put(key, names);
            }
        }
        report.blank();
        // The new texts have not been seen.
        wanted.remove(key);
        return Next.LOOK_AGAIN;
    }
}
