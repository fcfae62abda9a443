package dev.coedpilot.engine.rank;

import dev.coedpilot.engine.history.Moment;
import dev.coedpilot.engine.locate.Finding;
import dev.coedpilot.engine.shortlist.FileAffinity;
import dev.coedpilot.engine.shortlist.Lead;
import java.util.Comparator;
import java.util.List;

/** Orders findings by the line locator's own probability, which is not calibrated. */
public final class Ranker {
    /** Keeps a place in a manual, a build file or vendored code in the list, but under the default threshold. */
    private static final double UNFAMILIAR_FILE = 0.8;

    private Ranker() {}

    /** Best first. */
    public static List<Location> rank(List<Finding> findings, Moment moment, List<Lead> leads, double threshold) {
        FileAffinity files = new FileAffinity(moment.recentEdits());
        return findings.stream()
                .map(finding -> {
                    double confidence = confidence(finding, files);
                    return new Location(
                            finding.place(), confidence, confidence >= threshold, Reasons.of(finding, moment, leads));
                })
                .sorted(Comparator.comparingDouble(Location::confidence).reversed())
                .toList();
    }

    /** Rounded, so that the figure that users see is the one that decides the flag. */
    private static double confidence(Finding finding, FileAffinity files) {
        double weight = files.isFamiliar(finding.place().path()) ? 1 : UNFAMILIAR_FILE;
        return Math.round(finding.probability() * weight * 10_000) / 10_000.0;
    }
}
