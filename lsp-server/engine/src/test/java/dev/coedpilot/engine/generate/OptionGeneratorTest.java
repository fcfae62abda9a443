package dev.coedpilot.engine.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.pattern.Rewrites;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.testing.FlatMeter;
import dev.coedpilot.engine.testing.Stages;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionGeneratorTest {
    private static final String RENAME = "== A\n-fetch(a);\n+load(a);\n";

    private Question asked;
    private double draftProbability;

    @Test
    void dropsTheOldTextAndOptionsThatDifferOnlyInBlanks() {
        check(
                RENAME + "== B\n!fetch(b);\n",
                List.of("load(b);", "fetch(b); ", "load( b );\n\n", "", "load(b + 1);"),
                "load(b);\n",
                "",
                "load(b + 1);\n");
    }

    @Test
    void aChangeThatLosesOtherCodeGivesWayToTheSameChangeThatKeepsIt() {
        check(
                RENAME + "== B\n!store.fetch(b); log();\n",
                List.of("load(b);", "store.load(b);", "store.load(b); log();", "other();"),
                "store.load(b); log();\n",
                "other();\n");
        check(
                RENAME + "== B\n!store.fetch(b);\n",
                List.of("load(b);", "store.load(b, c);"),
                "load(b);\n",
                "store.load(b, c);\n");
    }

    @Test
    void neverOffersToRenameBack() {
        check(RENAME + "== B\n!x = load(b);\n", List.of("x = fetch(b);", "x = load(b, c);"), "x = load(b, c);\n");
    }

    @Test
    void neverOffersBackWhatWasJustDeleted() {
        check("== A\n a();\n-  debug();\n>\n b();\n", List.of("debug();", "\n", "other();"), "other();\n");
    }

    @Test
    void addsNoBlankLinesAtTheEndOfAFile() {
        check(RENAME + "== B\n!x\n", List.of("a\n\n"), "a\n");
        check(RENAME + "== B\n!x\n y\n", List.of("a\n\n"), "a\n\n");
    }

    @Test
    void aLocatedPlaceHasNoOptionsIfTheModelWouldLeaveItAsItIs() {
        Fixture fixture = Fixture.of(RENAME + "== B\n!keep();\n");

        assertThat(generator(List.of("keep();", "guess();"))
                        .candidatesIfNeeded(
                                fixture.input(), new Rewrites(List.of()), fixture.place(), 3, Cancellation.NEVER))
                .isEmpty();
        assertThat(generator(List.of("fix();", "keep();"))
                        .candidatesIfNeeded(
                                fixture.input(), new Rewrites(List.of()), fixture.place(), 3, Cancellation.NEVER))
                .hasSize(1);
    }

    @Test
    void showsTheModelThePlaceInItsWindowWithTheUsersLinesMarked() {
        check(
                "== A\n" + Fixture.filler(40) + "+mine();\n!old();\n" + Fixture.filler(40),
                List.of("new();"),
                "new();\n");

        assertThat(asked.place().before()).containsExactly("old();");
        assertThat(asked.window().lines())
                .hasSizeLessThanOrEqualTo(32)
                .containsSequence(new Window.Line("mine();", true), new Window.Line("old();", false));
    }

    @ParameterizedTest
    @CsvSource({"0.01, load(b);, true", "0.0001, other();, true", "0.6, load(b);, false"})
    void aDraftCountsForMoreThanTheModelGivesItAndASureOneNeedsNoSearch(
            double probability, String first, boolean searches) {
        Fixture fixture = Fixture.of(RENAME + "== B\n!fetch(b);\n");
        draftProbability = probability;

        List<Candidate> options = generator(List.of("other();"))
                .candidatesIfNeeded(
                        fixture.input(), Stages.of(fixture.input()).rewrites(), fixture.place(), 3, Cancellation.NEVER);

        assertThat(options.get(0).lines()).containsExactly(first);
        assertThat(options).extracting(each -> new Text(each.lines()).content()).contains("load(b);\n");
        assertThat(asked != null).isEqualTo(searches);
    }

    @Test
    void aDraftOfManyLinesIsJudgedByItsAverageLine() {
        Fixture fixture = Fixture.of(RENAME + "== B\n" + "!fetch(b);\n".repeat(10));
        draftProbability = Math.pow(0.3, 10);

        assertThat(generator(List.of("other();"))
                        .candidates(
                                fixture.input(),
                                Stages.of(fixture.input()).rewrites(),
                                fixture.place(),
                                1,
                                Cancellation.NEVER))
                .extracting(each -> new Text(each.lines()).content())
                .startsWith("load(b);\n".repeat(10));
    }

    private void check(String text, List<String> answers, String... expected) {
        Fixture fixture = Fixture.of(text);
        assertThat(generator(answers)
                        .candidates(fixture.input(), new Rewrites(List.of()), fixture.place(), 3, Cancellation.NEVER))
                .extracting(each -> new Text(each.lines()).content())
                .containsExactly(expected);
    }

    private OptionGenerator generator(List<String> answers) {
        return new OptionGenerator(
                new Models(
                        new FlatMeter(6),
                        null,
                        (question, count, cancellation) -> {
                            asked = question;
                            return answers.stream()
                                    .map(text -> new Answer(text.lines().toList(), 0.1))
                                    .toList();
                        },
                        (question, lines) -> draftProbability,
                        null),
                (input, place) -> input.edits());
    }
}
