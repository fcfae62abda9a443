package dev.coedpilot.bench.paper;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitHunk;
import dev.coedpilot.bench.git.PartialCommit;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.relevance.PriorEditSelector;
import dev.coedpilot.engine.relevance.PromptBuilder;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A commit with all its hunks done but one.
 *
 * @param window ten lines that hold the start of that hunk, or the line that it follows, at a random height
 * @param shuffledEdits the others, in a random order
 */
record HiddenHunk(PredictionInput input, CommitHunk hunk, LineRange window, List<Edit> shuffledEdits) {
    private static final int WINDOW_LINES = 10;

    static HiddenHunk of(Commit commit) {
        PartialCommit partial =
                PartialCommit.allBut(commit, commit.shuffled().hunks().get(0));
        PredictionInput input = partial.input("");
        CommitHunk hunk = partial.pending().get(0);
        List<Edit> edits = new ArrayList<>(input.edits());
        Collections.shuffle(edits, commit.random("priors"));
        int room = Math.max(WINDOW_LINES - hunk.place().range().size(), 1);
        int start = Math.max(
                FileLine.of(hunk.place()).line() - commit.random("window").nextInt(room), 0);
        return new HiddenHunk(
                input, hunk, input.snapshot().text(hunk.place().path()).clamp(start, start + WINDOW_LINES), edits);
    }

    String path() {
        return hunk.place().path();
    }

    Text text() {
        return input.snapshot().text(path());
    }

    /** The line locator's, for the window's lines that are not edited yet. Line -1 is the top of the file. */
    SortedMap<Integer, LineOdds> odds(Models models, PriorEditSelector selector) {
        List<LineOdds> odds = models.lines().label(prompt(models, selector, window), input.window(path(), window));
        BitSet edited = input.editedLines(path());
        int first = window.end() - odds.size();
        SortedMap<Integer, LineOdds> byLine = new TreeMap<>();
        IntStream.range(first, window.end())
                .filter(line -> line < 0 || !edited.get(line))
                .forEach(line -> byLine.put(line, odds.get(line - first)));
        return byLine;
    }

    /** It is chosen for some lines, and never for the hidden place, which no model may know. */
    Prompt prompt(Models models, PriorEditSelector selector, LineRange lines) {
        return new PromptBuilder(input, selector, models.meter()).forPlace(new Place(path(), lines), List.of());
    }
}
