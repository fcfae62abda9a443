package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.workspace.FileName;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What speaks for or against an omission being mended. The weights are log-odds, from a logistic regression on the
 * places found in real commits, in which no commit counted for more than three.
 */
record Evidence(double weight, ToDoubleFunction<Omission> measure) {
    private static final List<Evidence> ALL = List.of(
            new Evidence(-5.7, omission -> 1),
            new Evidence(0.8, omission -> Math.log(omission.held())),
            new Evidence(
                    1.4, omission -> is(omission.held() == omission.family().oldCount())),
            new Evidence(
                    -0.5,
                    omission ->
                            (double) omission.roll().others() / (omission.roll().others() + omission.held())),
            new Evidence(0.2, omission -> is(Gap.isSorted(omission.roll(), Comparator.naturalOrder()))),
            new Evidence(
                    1.6,
                    omission ->
                            is(omission.roll().isUnbroken() && omission.roll().form() != Roll.Form.PROSE)),
            new Evidence(
                    0.6,
                    omission -> is(Math.abs(omission.gap().anchor().member()
                                    - omission.missing().get(0))
                            == 1)),
            new Evidence(
                    0.4,
                    omission ->
                            is(omission.path().equals(omission.family().file().path()))),
            new Evidence(-0.8, omission -> is(FileName.isTest(omission.path()))),
            new Evidence(0.8, omission -> is(omission.isRelated())),
            new Evidence(0.5, omission -> is(omission.isFollowed())),
            new Evidence(0.2, omission -> is(omission.isFresh())),
            new Evidence(-1.0, omission -> is(omission.cause().change().before().size() > 1)),
            new Evidence(0.3, omission -> is(omission.roll().form() == Roll.Form.PROSE)),
            new Evidence(1.2, omission -> is(omission.family().kind() == Family.Kind.PARAMETER)));

    /** Too few places came above this to tell them apart. */
    private static final double HIGHEST = 0.85;

    static double chance(Omission omission) {
        double logOdds = ALL.stream()
                .mapToDouble(each -> each.weight * each.measure.applyAsDouble(omission))
                .sum();
        return Math.min(1 / (1 + Math.exp(-logOdds)), HIGHEST);
    }

    private static double is(boolean fact) {
        return fact ? 1 : 0;
    }
}
