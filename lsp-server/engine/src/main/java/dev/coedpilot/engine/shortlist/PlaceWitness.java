package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.FileAffinity;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.LineRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where a line is: in what kind of file, and how far from the edits. The order of paths is no evidence. */
final class PlaceWitness implements Witness {
    private final Traces traces;
    private final Map<String, Double> fileScores;
    private final Map<String, Evidence> files = new HashMap<>();

    /** For each edit, the function or class around it. */
    private final Map<Edit, LineRange> blocks = new HashMap<>();

    PlaceWitness(Traces traces, Map<String, Double> fileScores) {
        this.traces = traces;
        this.fileScores = fileScores;
        for (Edit edit : traces.moment().recentEdits()) {
            traces.moment()
                    .snapshot()
                    .find(edit.path())
                    .ifPresent(text -> Layout.heading(text, edit.range().start(), edit.depth())
                            .ifPresent(line -> blocks.put(edit, Layout.block(text, line))));
        }
    }

    @Override
    public void describe(Spot spot, Evidence evidence) {
        evidence.addAll(files.computeIfAbsent(spot.path(), this::ofFile));
        double below = Double.NaN;
        double above = Double.NaN;
        double smallestBlock = Double.NaN;
        for (Edit edit : traces.moment().recentEdits()) {
            if (edit.path().equals(spot.path())) {
                if (edit.range().start() <= spot.line()) {
                    below = least(below, spot.line() - edit.range().end());
                } else {
                    above = least(above, edit.range().start() - spot.line() - 1);
                }
                LineRange block = blocks.get(edit);
                if (block != null && block.contains(spot.line())) {
                    smallestBlock = least(smallestBlock, block.size());
                }
            }
        }
        evidence.about("position")
                .add("linesBelowEdit", below)
                .add("linesAboveEdit", above)
                .add("linesFromEdit", Double.isNaN(above) ? below : least(below, above))
                .add("sizeOfSharedBlock", smallestBlock)
                .add("line", spot.line())
                .add("linesToEnd", traces.text(spot.path()).size() - spot.line());
    }

    private static double least(double known, double other) {
        return Double.isNaN(known) ? other : Math.min(known, other);
    }

    private Evidence ofFile(String path) {
        List<Edit> edits = traces.moment().recentEdits();
        List<Edit> own = edits.stream().filter(edit -> edit.path().equals(path)).toList();
        FileAffinity affinity = traces.affinity();
        return new Evidence()
                .about("file")
                .add("score", fileScores.getOrDefault(path, Double.NaN))
                .add("edits", own.size())
                .add("ageOfEdit", own.isEmpty() ? Double.NaN : own.get(0).age())
                .add("lines", traces.text(path).size())
                .add("isTest", traces.isTest(path))
                .add("isFamiliar", affinity.isFamiliar(path))
                .add("isSameLanguage", affinity.isSameLanguage(path))
                .add("isNamesake", affinity.isNamesake(path))
                .add("foldersAway", affinity.foldersAway(path))
                .add("bestClue", traces.clues().best(path))
                .add("namesEditedFile", traces.namesEditedFile(path))
                .add("isNamedByEditedFile", traces.isNamedByEditedFile(path))
                .add("namesAnywhere", traces.clues().cover(path))
                .add("filesAhead", traces.clues().filesAhead(path));
    }
}
