package dev.coedpilot.bench.paper;

import java.util.List;

/**
 * The outcome for one commit.
 *
 * @param otherFiles the same as {@code files}, without the file of the edit itself
 */
record Trial(List<Verdict> files, List<Verdict> otherFiles, Attempt selected, Attempt random) {
    enum Label {
        KEEP,
        INSERT,
        REPLACE
    }

    /** For a file, {@code REPLACE} stands for any change. */
    record Verdict(Label given, Label truth) {}

    /** The hidden hunk's window and text, with one choice of prior edits. */
    record Attempt(List<Verdict> lines, List<List<String>> options, List<String> truth) {
        boolean isExactWithin(int count) {
            return options.stream().limit(count).anyMatch(truth::equals);
        }

        double bestBleuWithin(int count) {
            return options.stream()
                    .limit(count)
                    .mapToDouble(option -> Bleu.of(option, truth))
                    .max()
                    .orElse(0);
        }
    }
}
