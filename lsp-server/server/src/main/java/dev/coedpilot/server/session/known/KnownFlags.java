package dev.coedpilot.server.session.known;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.KnownChange;
import dev.coedpilot.engine.symbols.KnownPlace;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.server.report.Printable;
import dev.coedpilot.server.session.flags.Anchor;
import dev.coedpilot.server.session.flags.AnchoredFix;
import dev.coedpilot.server.session.flags.Flag;
import dev.coedpilot.server.session.flags.UnfinishedChange;
import dev.coedpilot.server.session.project.Project;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The flags and the changes for one run of the lane. */
final class KnownFlags {
    private final Project project;
    private final PredictionInput input;
    private final UnaryOperator<String> changeIds;
    private final Map<String, List<Place>> dismissed;
    private final Map<String, Flag> flags = new LinkedHashMap<>();
    private final List<UnfinishedChange> changes = new ArrayList<>();

    /** @param changeIds gives the id for a change's key */
    KnownFlags(Findings findings, PredictionInput input, Project project, UnaryOperator<String> changeIds) {
        this.project = project;
        this.input = input;
        this.changeIds = changeIds;
        dismissed = project.tracker().dismissed().stream().collect(Collectors.groupingBy(Place::path));
        Map<String, Optional<Anchor>> declarations = new HashMap<>();
        findings.changes().forEach(change -> declarations.put(change.key(), declarationOf(change)));
        Map<String, List<Flag>> places = new HashMap<>();
        for (KnownPlace place : findings.nearestFirst(input.edits())) {
            if (!isDismissed(place.place())) {
                Flag flag = Flag.ofKnown(
                        project.tracker().idOf(place, input),
                        place,
                        project.folders().withShortPaths(place.reason()),
                        changeIds.apply(place.changeKey()),
                        declarations.getOrDefault(place.changeKey(), Optional.empty()),
                        input);
                flags.putIfAbsent(flag.id(), flag);
                place.changeKeys()
                        .forEach(key -> places.computeIfAbsent(key, unused -> new ArrayList<>())
                                .add(flag));
            }
        }
        findings.changes().stream()
                .filter(change -> places.containsKey(change.key()))
                .forEach(change -> changes.add(unfinished(change, requireNonNull(places.get(change.key())))));
    }

    /** With the one on the line that is being typed. */
    Collection<Flag> flags() {
        return flags.values();
    }

    List<UnfinishedChange> changes() {
        return changes;
    }

    private boolean isDismissed(Place place) {
        return dismissed.getOrDefault(place.path(), List.of()).stream().anyMatch(place::collidesWith);
    }

    private Optional<Anchor> declarationOf(KnownChange change) {
        return input.snapshot()
                .find(change.origin().path())
                .filter(text -> change.origin().line() < text.size())
                .map(text -> new Anchor(change.origin().asLine(), text));
    }

    private UnfinishedChange unfinished(KnownChange change, List<Flag> places) {
        Place origin = change.origin().asLine();
        return new UnfinishedChange(
                changeIds.apply(change.key()),
                Printable.line(project.folders().withShortPaths(change.summary())),
                origin,
                declarationOf(change),
                change.needs(),
                places,
                AnchoredFix.ofKnown(withoutDismissed(change.fix(), places)),
                change.newPath()
                        .flatMap(newPath -> places.stream()
                                .filter(place -> place.isUnresolved()
                                        && place.anchor().place().equals(origin))
                                .reduce((earlier, later) -> later)
                                .map(place -> new UnfinishedChange.FileRename(place, newPath))));
    }

    /** In a file with a dismissed place the others are put together anew, each with what it needs. */
    private ChangeSet withoutDismissed(ChangeSet whole, List<Flag> places) {
        ChangeSet.Builder kept = new ChangeSet.Builder();
        whole.files().stream()
                .filter(patch -> !dismissed.containsKey(patch.path()))
                .forEach(patch -> kept.add(new ChangeSet(List.of(patch))));
        places.stream()
                .filter(place -> dismissed.containsKey(place.path()))
                .flatMap(place -> place.fixes().stream())
                .forEach(fix -> kept.add(fix.changes()));
        return kept.build();
    }
}
