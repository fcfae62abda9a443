package dev.coedpilot.engine.features;

import dev.coedpilot.engine.dependency.Fingerprint;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.FileAffinity;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.DependencyModel;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What a prior edit has to do with a place: the inputs of the paper's Equation 4. */
public record PriorEditFeatures(DependencyModel dependencies, Embeddings embeddings) {
    /** Equation 5's k. */
    private static final double NEAR_LINES = 50;

    /** One entry for each edit. */
    public List<Features> of(List<Edit> edits, Place place, Snapshot project) {
        Change here = Change.of(place.path(), project.text(place.path()), place.range(), List.of());
        byte[] vector = embeddings.of(here.allLines());
        Fingerprint written = Fingerprint.of(String.join(" ", here.subject()));
        Set<String> names = ownNames(here.subject());
        List<DependencyModel.Dependence> dependence = dependencies.between(edits.stream()
                .map(edit -> new DependencyModel.Pair(edit.change().allLines(), here.allLines()))
                .toList());
        return IntStream.range(0, edits.size())
                .mapToObj(index -> {
                    Edit edit = edits.get(index);
                    Change change = edit.change();
                    boolean isSameFile = edit.path().equals(place.path());
                    Set<String> changed = Names.onlyIn(change.before(), change.after());
                    changed.addAll(Names.onlyIn(change.after(), change.before()));
                    return new Features()
                            .about("prior")
                            .add("isUsed", dependence.get(index).secondOnFirst())
                            .add("uses", dependence.get(index).firstOnSecond())
                            .add("similarity", Embeddings.cosine(vector, embeddings.of(change.allLines()), 0))
                            .add("nearness", isSameFile ? nearness(edit.range(), place.range()) : 0)
                            .add("isSameFile", isSameFile)
                            .add("path", new FileAffinity(List.of(edit), project).closeness(place.path()))
                            .add("likeness", written.likeness(Fingerprint.of(String.join(" ", change.subject()))))
                            .add(
                                    "changedNames",
                                    Math.min(
                                                    changed.stream()
                                                            .filter(names::contains)
                                                            .count(),
                                                    3)
                                            / 3.0);
                })
                .toList();
    }

    private static Set<String> ownNames(List<String> lines) {
        Set<String> names = Names.in(lines);
        names.removeIf(Names::isKeyword);
        return names;
    }

    private static double nearness(LineRange one, LineRange other) {
        return Math.max(1 - one.distanceTo(other) / NEAR_LINES, 0);
    }
}
