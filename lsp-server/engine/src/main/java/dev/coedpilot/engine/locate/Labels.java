package dev.coedpilot.engine.locate;

import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.shortlist.CandidateWindow;
import dev.coedpilot.engine.text.FileLine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the transformer made of the windows that it read. */
public final class Labels {
    private final List<CandidateWindow> windows = new ArrayList<>();

    /** Line -1 is the empty one that the model sees above a file. */
    private final Map<FileLine, Label> labels = new LinkedHashMap<>();

    /** @param inMiddle whether it had enough context to start a place, and not just to extend one */
    private record Label(LineOdds odds, boolean inMiddle) {}

    void add(CandidateWindow candidate, List<LineOdds> odds) {
        windows.add(candidate);
        int first = candidate.lines().end() - odds.size();
        for (int index = 0; index < odds.size(); index++) {
            int line = first + index;
            labels.merge(
                    new FileLine(candidate.path(), line),
                    new Label(odds.get(index), line < 0 || candidate.middle().contains(line)),
                    (known, other) -> known.inMiddle() || !other.inMiddle() ? known : other);
        }
    }

    public List<CandidateWindow> windows() {
        return List.copyOf(windows);
    }

    /** The lines that were read with context on both sides. */
    public List<FileLine> inMiddles() {
        return labels.keySet().stream().filter(this::isInMiddle).toList();
    }

    public boolean isInMiddle(FileLine fileLine) {
        Label label = labels.get(fileLine);
        return label != null && label.inMiddle();
    }

    /** NaN for a line that was not read. */
    public double replace(FileLine fileLine) {
        Label label = labels.get(fileLine);
        return label == null || fileLine.line() < 0 ? Double.NaN : label.odds().replace();
    }

    /** The same for an insertion after the line. */
    public double insert(FileLine fileLine) {
        Label label = labels.get(fileLine);
        return label == null ? Double.NaN : label.odds().insert();
    }
}
