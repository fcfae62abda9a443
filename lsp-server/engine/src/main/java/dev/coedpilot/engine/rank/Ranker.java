package dev.coedpilot.engine.rank;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.locate.Finding;
import dev.coedpilot.engine.shortlist.Lead;
import dev.coedpilot.engine.workspace.FileName;
import java.util.Comparator;
import java.util.List;

/** Orders findings by the line locator's own probability, which is not calibrated. */
public final class Ranker {
    /**
     * The model has seen only code, so it is guessing when it carries a change of code into a build file or a manual.
     * This keeps such a place in the list, but under the default threshold.
     */
    private static final double UNFAMILIAR_FILE = 0.8;

    private Ranker() {}

    /** Best first. */
    public static List<Location> rank(List<Finding> findings, Moment moment, List<Lead> leads, double threshold) {
        return findings.stream()
                .map(finding -> {
                    double confidence = confidence(finding, moment);
                    return new Location(
                            finding.place(), confidence, confidence >= threshold, Reasons.of(finding, moment, leads));
                })
                .sorted(Comparator.comparingDouble(Location::confidence).reversed())
                .toList();
    }

    /** Rounded, so that the figure that users see is the one that decides the flag. */
    private static double confidence(Finding finding, Moment moment) {
        FileName file = FileName.of(finding.place().path());
        boolean isFamiliar = file.isCode()
                || moment.recentEdits().stream()
                        .anyMatch(edit -> FileName.of(edit.path()).extension().equals(file.extension()));
        return Math.round(finding.probability() * (isFamiliar ? 1 : UNFAMILIAR_FILE) * 10_000) / 10_000.0;
    }
}
