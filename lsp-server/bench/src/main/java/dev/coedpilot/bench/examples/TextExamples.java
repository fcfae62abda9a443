package dev.coedpilot.bench.examples;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitHunk;
import dev.coedpilot.bench.git.PartialCommit;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.gate.Gate;
import dev.coedpilot.engine.generate.Candidate;
import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.NameIndex.Occurrences;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.pattern.Patterns;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.relevance.Relevance;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.Scope;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** For the model that rates texts: the candidates at a commit's pending hunks, and whether each is the commit's text. */
final class TextExamples {
    private static final int OPTIONS = 5;

    private final ProjectIndex index = new ProjectIndex(new Embeddings());
    private final Models models;
    private final Relevance relevance;
    private final Table table;

    TextExamples(Models models, Table table) {
        this.models = models;
        this.table = table;
        relevance = new Relevance(models.dependencies(), index.embeddings());
    }

    /** With some hunks done, it takes the next one, and the next one for which a rule has a text, as most flags do. */
    void write(Commit commit) {
        PartialCommit partial = PartialCommit.start(commit.shuffled());
        for (int more = commit.random("done").nextInt(commit.hunks().size() - 1); more > 0; more--) {
            partial = partial.after(partial.pending().get(0));
        }
        PredictionInput input = partial.input("");
        index.update(input.snapshot(), Cancellation.NEVER);
        Function<Term, Occurrences> names = index.lookUp(Cancellation.NEVER);
        Rewrites rewrites =
                Patterns.find(input, names, Scope.only(commit.files().keySet()), Cancellation.NEVER);
        Gate gate = new Gate(input, names, Cancellation.NEVER);
        List<CommitHunk> pending = partial.pending();
        Set<CommitHunk> hunks = new LinkedHashSet<>(pending.subList(0, 1));
        pending.stream()
                .skip(1)
                .filter(hunk -> !rewrites.within(hunk.place()).isEmpty())
                .findFirst()
                .ifPresent(hunks::add);
        for (CommitHunk hunk : hunks) {
            for (Models writer : List.of(models, Models.none())) {
                List<Candidate> candidates = new OptionGenerator(writer, relevance)
                        .candidatesIfNeeded(
                                input, rewrites, hunk.place(), Predictor.DEFAULT_OPTIONS, Cancellation.NEVER);
                for (Gate.Passed passed : gate.passing(hunk.place(), candidates, OPTIONS, writer.hasTransformer())) {
                    table.add(
                            commit,
                            2 * pending.indexOf(hunk) + (writer.hasTransformer() ? 0 : 1),
                            new Features()
                                    .about("truth")
                                    .add("isExact", passed.option().lines().equals(hunk.lines()))
                                    .addAll(passed.features()));
                }
            }
        }
    }
}
