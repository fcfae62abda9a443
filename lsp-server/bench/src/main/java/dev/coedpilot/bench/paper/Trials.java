package dev.coedpilot.bench.paper;

import dev.coedpilot.bench.examples.FileSample;
import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.paper.Trial.Attempt;
import dev.coedpilot.bench.paper.Trial.Label;
import dev.coedpilot.bench.paper.Trial.Verdict;
import dev.coedpilot.engine.gate.Gate;
import dev.coedpilot.engine.gate.TextRater;
import dev.coedpilot.engine.generate.Candidate;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.pattern.Patterns;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.relevance.PriorEditSelector;
import dev.coedpilot.engine.relevance.Relevance;
import dev.coedpilot.engine.shortlist.FileLocator;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.workspace.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the file locator, the line locator and the generator on one hidden hunk of a commit. */
final class Trials {

    private final ProjectIndex index = new ProjectIndex(new Embeddings());
    private final FileLocator fileLocator = new FileLocator();
    private final TextRater rater = TextRater.fitted();
    private final Models models;
    private final Relevance relevance;
    private final int options;

    Trials(Models models, int options) {
        this.models = models.remembering();
        this.options = options;
        relevance = new Relevance(models.dependencies(), index.embeddings());
    }

    Trial of(Commit commit) {
        FileSample sample = FileSample.of(commit, index, models.dependencies());
        Map<String, Verdict> files = new LinkedHashMap<>();
        fileLocator
                .scores(sample.context(), sample.paths())
                .forEach((path, score) -> files.put(
                        path,
                        new Verdict(
                                score > fileLocator.threshold() ? Label.REPLACE : Label.KEEP,
                                sample.changed().contains(path) ? Label.REPLACE : Label.KEEP)));
        List<Verdict> allFiles = List.copyOf(files.values());
        files.remove(sample.edited());

        HiddenHunk hidden = HiddenHunk.of(commit);
        index.update(hidden.input().snapshot(), Cancellation.NEVER);
        List<Edit> selected = relevance.select(hidden.input(), hidden.hunk().place());
        List<Edit> drawn = hidden.shuffledEdits().subList(0, selected.size());
        return new Trial(
                allFiles,
                List.copyOf(files.values()),
                attempt(hidden, relevance, selected),
                attempt(hidden, (unused, place) -> drawn, drawn));
    }

    private Attempt attempt(HiddenHunk hidden, PriorEditSelector selector, List<Edit> examples) {
        PredictionInput input = hidden.input();
        Place place = hidden.hunk().place();
        Rewrites rewrites = Patterns.find(
                new PredictionInput(input.snapshot(), examples, "").parsedBy(input.sources()),
                index.lookUp(Cancellation.NEVER),
                Scope.only(Set.of(place.path())),
                Cancellation.NEVER);
        List<Verdict> lines = hidden.odds(models, selector).entrySet().stream()
                .map(line -> new Verdict(likeliest(line.getValue()), truth(place.range(), line.getKey())))
                .toList();
        List<Candidate> candidates =
                new OptionGenerator(models, selector).candidates(input, rewrites, place, options, Cancellation.NEVER);
        Gate gate = new Gate(input, index.lookUp(Cancellation.NEVER), Cancellation.NEVER);
        List<List<String>> texts =
                rater.rate(gate.passing(place, candidates, options, models.hasTransformer())).stream()
                        .map(Option::lines)
                        .toList();
        return new Attempt(lines, texts, hidden.hunk().lines());
    }

    static Label likeliest(LineOdds odds) {
        if (odds.keep() >= Math.max(odds.insert(), odds.replace())) {
            return Label.KEEP;
        }
        return odds.insert() > odds.replace() ? Label.INSERT : Label.REPLACE;
    }

    private static Label truth(LineRange hunk, int line) {
        if (hunk.isEmpty()) {
            return line + 1 == hunk.start() ? Label.INSERT : Label.KEEP;
        }
        return hunk.contains(line) ? Label.REPLACE : Label.KEEP;
    }
}
