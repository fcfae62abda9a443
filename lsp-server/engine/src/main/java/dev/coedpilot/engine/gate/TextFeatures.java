package dev.coedpilot.engine.gate;

import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.generate.Candidate;
import dev.coedpilot.engine.pattern.Rewrite;
import dev.coedpilot.engine.pattern.Rewrites.Draft;
import java.util.List;
import java.util.Optional;

/** The inputs of the model that rates a text. */
final class TextFeatures {
    private TextFeatures() {}

    /** @param rank among the place's candidates that passed, from 0 */
    static Features of(
            Candidate candidate,
            int rank,
            List<String> old,
            TokenChanges changes,
            Explanations explanations,
            boolean hasTransformer) {

        Optional<Rewrite> rewrite = candidate.draft().map(Draft::rewrite);
        return new Features()
                .about("model")
                .add("isThere", hasTransformer)
                .add("share", candidate.share())
                .add("rank", rank)
                .about("rule")
                .add("isDraft", rewrite.isPresent())
                .add("isSound", candidate.isRulesText())
                .add("examples", rewrite.map(each -> each.fit().examples()).orElse(0))
                .add(
                        "shareOfEdit",
                        rewrite.map(each -> each.fit().shareOfEdit()).orElse(0.0))
                .about("change")
                .add("echoes", explanations.echoes(changes))
                .add("losses", explanations.losses(changes).size())
                .add("novelties", explanations.novelties(changes).size())
                .add("tokens", changes.size())
                .add("runs", changes.runs().size())
                .add("oldLines", old.size())
                .add("newLines", candidate.lines().size());
    }
}
