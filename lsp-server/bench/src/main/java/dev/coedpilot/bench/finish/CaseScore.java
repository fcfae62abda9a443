package dev.coedpilot.bench.finish;

import dev.coedpilot.bench.finish.cases.EditCase;
import java.util.List;

/**
 * How the lane did in one case.
 *
 * @param gone the broken places that have no flag, and no error after the fixes
 * @param builds whether no new error is left after the fixes
 * @param wrongWrites the lines that the fixes wrote wrongly
 * @param notes a line for each miss, each flag that is not right, and each error that is left
 */
record CaseScore(
        EditCase edit,
        int flagged,
        int gone,
        List<Verdict> verdicts,
        boolean builds,
        int wrongWrites,
        List<String> notes) {
    long count(Verdict.Judgement judgement) {
        return verdicts.stream()
                .filter(verdict -> verdict.judgement == judgement)
                .count();
    }
}
