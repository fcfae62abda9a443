package dev.coedpilot.engine.relevance;

import dev.coedpilot.engine.dependency.Fingerprint;
import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.fitted.FittedFile;
import dev.coedpilot.engine.fitted.Perceptron;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.FileAffinity;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.DependencyModel;
import dev.coedpilot.engine.model.DependencyModel.Dependence;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The paper's Equations 4 and 5: how much each prior edit has to do with a place. */
public final class Relevance implements PriorChoice {
    /** Equation 5's k. */
    private static final double NEAR_LINES = 50;

    /** The older ones count as irrelevant, unless they led to the place. */
    private static final int MAX_EDITS = 16;

    private final Perceptron network = new Perceptron(new FittedFile("relevance.txt"));
    private final Measures measures;

    public Relevance(DependencyModel dependencies, Embeddings embeddings) {
        measures = new Measures(dependencies, embeddings);
    }

    /** The edits over the threshold, most relevant first, and always the best one. */
    @Override
    public List<Edit> select(Moment moment, Place place) {
        List<Edit> edits = rated(moment);
        double[] logOdds = logOdds(moment, place);
        List<Integer> ranked = IntStream.range(0, edits.size())
                .boxed()
                .sorted(Comparator.comparingDouble(edit -> -logOdds[edit]))
                .toList();
        return ranked.stream()
                .filter(edit -> edit.equals(ranked.get(0)) || logOdds[edit] > network.threshold())
                .map(edits::get)
                .toList();
    }

    /** The edits that can be relevant at all. */
    public static List<Edit> rated(Moment moment) {
        return moment.edits().subList(0, Math.min(moment.edits().size(), MAX_EDITS));
    }

    /** For each of the {@link #rated} edits. */
    public double[] logOdds(Moment moment, Place place) {
        return network.scores(measures.of(rated(moment), place, moment.snapshot()));
    }

    /** The network's inputs. */
    public record Measures(DependencyModel dependencies, Embeddings embeddings) {
        /** One entry for each edit. */
        public List<Evidence> of(List<Edit> edits, Place place, Snapshot project) {
            Change here = Change.of(place.path(), project.text(place.path()), place.range(), List.of());
            byte[] vector = embeddings.of(here.allLines());
            Fingerprint written = Fingerprint.of(String.join(" ", here.subject()));
            Set<String> names = ownNames(here.subject());
            List<Dependence> dependence = dependencies.between(edits.stream()
                    .map(edit -> new DependencyModel.Pair(edit.change().allLines(), here.allLines()))
                    .toList());
            return IntStream.range(0, edits.size())
                    .mapToObj(index -> {
                        Edit edit = edits.get(index);
                        Change change = edit.change();
                        boolean isSameFile = edit.path().equals(place.path());
                        Set<String> changed = Names.onlyIn(change.before(), change.after());
                        changed.addAll(Names.onlyIn(change.after(), change.before()));
                        return new Evidence()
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
}
