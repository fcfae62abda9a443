package dev.coedpilot.engine.relevance;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.InputMeter;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.shortlist.CandidateWindow;
import dev.coedpilot.engine.text.Place;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Makes prompts of the prior edits that matter most for a place. */
public record PromptBuilder(PredictionInput input, PriorEditSelector selector, InputMeter meter) {
    /** How many windows have a say in a prompt that many share. */
    private static final int WINDOWS_ASKED = 3;

    /** For writing the text of one place. The edits whose patterns fit it come first. */
    public Prompt forPlace(Place place, List<Edit> examples) {
        return prompt(Stream.concat(examples.stream(), selector.select(input, place).stream()));
    }

    /** For many windows to share: the edits that led to the first and matter for it, then the same for the next. */
    public Prompt forWindows(List<CandidateWindow> candidates) {
        Stream<Edit> causes = candidates.stream().flatMap(candidate -> candidate.cause().stream());
        Stream<Edit> relevant = candidates.stream()
                .limit(WINDOWS_ASKED)
                .flatMap(candidate -> Stream.concat(
                        candidate.cause().stream(),
                        selector.select(input, new Place(candidate.path(), candidate.middle())).stream()));
        return prompt(Stream.concat(relevant, causes));
    }

    /** Oldest first, so that prompts start alike and share the back end's work on that start. */
    private Prompt prompt(Stream<Edit> byImportance) {
        List<Edit> edits = byImportance.distinct().toList();
        List<Change> fitting =
                meter.priorsThatFit(edits.stream().map(Edit::change).toList());
        return new Prompt(
                input.description(),
                edits.stream()
                        .filter(edit -> fitting.contains(edit.change()))
                        .sorted(Comparator.comparingInt(Edit::age).reversed())
                        .map(Edit::change)
                        .distinct()
                        .toList());
    }
}
