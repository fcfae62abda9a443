package dev.coedpilot.server.review;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.review.RevisionOption;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import java.util.List;
import java.util.Optional;

/** A comment and what became of it. */
public record AnsweredComment(ReviewRequest request, Revision revision) {
    public AnsweredComment withheld(String why) {
        return new AnsweredComment(request, Revision.withheld(revision.category(), revision.intention(), why));
    }

    /** The runs of lines that its best option changes. */
    public List<Replacement> parts() {
        return revision.best().map(best -> best.parts(request.code())).orElse(List.of());
    }

    /** A change for it, in the form that patches and reports take. */
    public Suggestion asSuggestion(Replacement change) {
        double confidence = revision.best().map(RevisionOption::confidence).orElse(0.0);
        return new Suggestion(
                new Location(
                        new Place(request.path(), change.range()),
                        confidence,
                        /* flagged= */ true,
                        revision.intention(),
                        Optional.empty()),
                List.of(new Option(change.lines(), confidence)));
    }
}
