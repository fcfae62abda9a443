package dev.coedpilot.bench.paper;

import dev.coedpilot.bench.examples.FileSample;
import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.Progress;
import dev.coedpilot.bench.git.Target;
import dev.coedpilot.bench.paper.Trial.Attempt;
import dev.coedpilot.bench.paper.Trial.Label;
import dev.coedpilot.bench.paper.Trial.Verdict;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.generate.OptionGenerator;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.pattern.Patterns;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.relevance.PriorChoice;
import dev.coedpilot.engine.relevance.Priors;
import dev.coedpilot.engine.relevance.Relevance;
import dev.coedpilot.engine.shortlist.FileLocator;
import dev.coedpilot.engine.shortlist.Spot;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Runs the file locator, the line locator and the generator on one hidden hunk of a commit. */
final class Trials {
    private static final int WINDOW_LINES = 10;

    private final ProjectIndex index = new ProjectIndex(new Embeddings());
    private final FileLocator fileLocator = new FileLocator();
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
                .scores(sample.traces(), sample.paths())
                .forEach((path, score) -> files.put(
                        path,
                        new Verdict(
                                score > fileLocator.threshold() ? Label.REPLACE : Label.KEEP,
                                sample.changed().contains(path) ? Label.REPLACE : Label.KEEP)));
        List<Verdict> allFiles = List.copyOf(files.values());
        files.remove(sample.edited());

        Progress progress = Progress.allBut(commit, commit.shuffled().targets().get(0));
        Moment moment = progress.moment("");
        Target hidden = progress.pending().get(0);
        index.update(moment.snapshot(), Cancellation.NEVER);

        List<Edit> drawn = new ArrayList<>(moment.edits());
        Collections.shuffle(drawn, commit.random("priors"));
        List<Edit> selected = relevance.select(moment, hidden.place());
        drawn.subList(selected.size(), drawn.size()).clear();
        LineRange window = window(moment.snapshot().text(hidden.place().path()), hidden, commit.random("window"));
        return new Trial(
                allFiles,
                List.copyOf(files.values()),
                attempt(
                        moment,
                        hidden,
                        window,
                        relevance,
                        rewrites(new Moment(moment.snapshot(), selected, ""), hidden)),
                attempt(
                        moment,
                        hidden,
                        window,
                        (unused, place) -> drawn,
                        rewrites(new Moment(moment.snapshot(), drawn, ""), hidden)));
    }

    private Rewrites rewrites(Moment moment, Target hidden) {
        return Patterns.find(
                moment, index.lookUp(Cancellation.NEVER), hidden.place().path()::equals, Cancellation.NEVER);
    }

    /** Ten lines that hold the start of the hunk, or the line that it follows, at a random height. */
    private static LineRange window(Text text, Target hidden, Random random) {
        int line = Spot.of(hidden.place()).line();
        int room = Math.max(WINDOW_LINES - hidden.place().range().size(), 1);
        int start = Math.max(line - random.nextInt(room), 0);
        return text.clamp(start, start + WINDOW_LINES);
    }

    private Attempt attempt(Moment moment, Target hidden, LineRange window, PriorChoice choice, Rewrites rewrites) {
        Place place = hidden.place();
        // The prompt is chosen for the window, since the line locator must not know the place.
        Prompt prompt = new Priors(moment, choice, models.meter()).forPlace(new Place(place.path(), window), List.of());
        List<LineOdds> odds = models.lines().label(prompt, moment.window(place.path(), window));
        BitSet edited = moment.editedLines(place.path());
        int first = window.end() - odds.size();
        List<Verdict> lines = IntStream.range(first, window.end())
                .filter(line -> line < 0 || !edited.get(line))
                .mapToObj(line -> new Verdict(likeliest(odds.get(line - first)), truth(place.range(), line)))
                .toList();
        List<List<String>> texts = new OptionGenerator(models, choice)
                .options(moment, rewrites, place, options, Cancellation.NEVER).stream()
                        .map(Option::lines)
                        .toList();
        return new Attempt(lines, texts, hidden.lines());
    }

    private static Label likeliest(LineOdds odds) {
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
