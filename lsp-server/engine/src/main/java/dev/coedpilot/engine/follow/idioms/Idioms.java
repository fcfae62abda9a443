package dev.coedpilot.engine.follow.idioms;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.Follower;
import dev.coedpilot.engine.follow.idioms.Evidence.Weighed;
import dev.coedpilot.engine.follow.idioms.Search.Match;
import dev.coedpilot.engine.history.Edit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Repeats the changes that the edits made to syntax trees wherever else they fit. */
public final class Idioms implements Follower {
    private static final double LEAST_CHANCE = 0.1;

    @Override
    public List<FollowUp> find(FollowInput input) {

        Set<String> retired = Evidence.retiredNames(input);
        Map<String, BitSet> editedByPath = new HashMap<>();
        Function<String, BitSet> edited = path -> editedByPath.computeIfAbsent(path, input.prediction()::editedLines);
        List<Finding> findings = new ArrayList<>();
        for (Idiom idiom : Idiom.learn(input)) {
            input.now().cancellation().check();
            List<Match> matches = new Search(input, idiom).matches(edited);
            if (matches.isEmpty()) {
                continue;
            }
            Evidence evidence = new Evidence(input, idiom, matches, retired, edited);
            BroughtNames names = BroughtNames.of(idiom.first());
            String reason = reason(idiom.edits());
            for (Match match : matches) {
                input.now().cancellation().check();
                Weighed weighed = evidence.weigh(match);
                if (weighed.chance() >= LEAST_CHANCE
                        && names.hasLocalsAt(match.site())
                        && !Scopes.dropsUsedName(idiom.template(), match.site())) {
                    Rewriter rewriter = new Rewriter(weighed.example(), match.site());
                    if (!rewriter.isDone()) {
                        findings.add(
                                new Finding(idiom, weighed, rewriter, names.globalsMissingAt(match.site()), reason));
                    }
                }
            }
        }
        return new Places(input).of(findings);
    }

    private static String reason(List<Edit> edits) {
        String first = "Same change as at " + edits.get(0).place();
        return switch (edits.size()) {
            case 1 -> first;
            case 2 -> first + " and " + edits.get(1).place();
            default -> first + ", " + edits.get(1).place() + " and " + (edits.size() - 2) + " more";
        };
    }
}
