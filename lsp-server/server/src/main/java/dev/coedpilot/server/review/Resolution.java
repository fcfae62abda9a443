package dev.coedpilot.server.review;

import dev.coedpilot.engine.coordinate.Suggestion;
import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.review.Amendment;
import dev.coedpilot.engine.review.Remark;
import dev.coedpilot.engine.review.Revision;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Replacement;
import java.util.List;
import java.util.Optional;

/** A comment and what became of it. */
public record Resolution(Remark remark, Revision revision) {
    public Resolution withheld(String why) {
        return new Resolution(remark, Revision.withheld(revision.category(), revision.intention(), why));
    }

    /** The runs of lines that its best option changes. */
    public List<Replacement> parts() {
        return revision.best().map(best -> best.parts(remark.code())).orElse(List.of());
    }

    /** A change for it, in the form that patches and reports take. */
    public Suggestion asSuggestion(Replacement change) {
        double confidence = revision.best().map(Amendment::confidence).orElse(0.0);
        return new Suggestion(
                new Location(
                        new Place(remark.path(), change.range()),
                        confidence,
                        /* flagged= */ true,
                        revision.intention(),
                        Optional.empty()),
                List.of(new Option(change.lines(), confidence)));
    }
}
