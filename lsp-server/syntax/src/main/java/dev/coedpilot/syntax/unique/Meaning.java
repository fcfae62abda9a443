package dev.coedpilot.syntax.unique;

import java.util.List;
import java.util.Optional;

/** The declarations that a mention may stand for. If it is sure, they are of one family. */
record Meaning(List<Binding> candidates, Certainty certainty) {
    static final Meaning UNKNOWN = new Meaning(List.of(), Certainty.UNSURE);

    enum Certainty {
        /** Scopes, imports or types show it. */
        EVIDENT,
        /** Nothing else in the project has the name, and no library is likely to. */
        BY_NAME,
        UNSURE,
        /** It seems to be a library's, which casts doubt on all that are sure by the name alone. */
        FOREIGN
    }

    static Meaning evident(Binding binding) {
        return new Meaning(List.of(binding), Certainty.EVIDENT);
    }

    Optional<Binding> sure() {
        return certainty.compareTo(Certainty.BY_NAME) <= 0 ? candidates.stream().findFirst() : Optional.empty();
    }

    Meaning atMost(Certainty limit) {
        return certainty.compareTo(limit) < 0 ? new Meaning(candidates, limit) : this;
    }
}
