package dev.coedpilot.engine.rank;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.locate.Finding;
import dev.coedpilot.engine.shortlist.Lead;
import java.util.Comparator;
import java.util.List;

/** Orders findings by the line locator's own probability, which is not calibrated. */
public final class Ranker {
    private Ranker() {}

    /** Best first. */
    public static List<Location> rank(List<Finding> findings, Moment moment, List<Lead> leads, double threshold) {
        return findings.stream()
                .sorted(Comparator.comparingDouble(Finding::probability).reversed())
                .map(finding -> {
                    // Rounded first, so that the figure that users see is the one that decided the flag.
                    double confidence = Math.round(finding.probability() * 10_000) / 10_000.0;
                    return new Location(
                            finding.place(), confidence, confidence >= threshold, Reasons.of(finding, moment, leads));
                })
                .toList();
    }
}
