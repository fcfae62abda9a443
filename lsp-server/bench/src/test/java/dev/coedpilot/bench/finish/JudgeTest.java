package dev.coedpilot.bench.finish;

import static dev.coedpilot.bench.finish.Shop.CART;
import static dev.coedpilot.bench.finish.Shop.TILL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.bench.finish.LaneResult.Flag;
import dev.coedpilot.bench.finish.cases.CaseMaker;
import dev.coedpilot.bench.finish.cases.Checkout;
import dev.coedpilot.bench.finish.cases.Dialect;
import dev.coedpilot.bench.finish.cases.EditCase;
import dev.coedpilot.bench.finish.cases.EditKind;
import dev.coedpilot.bench.finish.cases.Oracle;
import dev.coedpilot.bench.finish.check.JavaChecker;
import dev.coedpilot.bench.finish.check.Line;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.syntax.Languages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** The judge is given right and wrong answers that are written here, to edits of {@code total(int)}. */
class JudgeTest {
    private static final Checkout CHECKOUT = new Checkout(Shop.FILES, Dialect.JAVA, Languages.sources());
    private static final JavaChecker JAVAC = new JavaChecker(Shop.FILES, "");
    private static final Oracle ORACLE = new Oracle(CHECKOUT, JAVAC, Map.of());
    private static final EditCase RENAME = editOfTotal(EditKind.RENAME_FUNCTION);
    private static final EditCase ADDITION = editOfTotal(EditKind.ADD_PARAMETER);

    private static EditCase editOfTotal(EditKind kind) {
        CaseMaker maker = new CaseMaker(CHECKOUT, ORACLE, 1, /* checksWhole= */ false);
        List<EditCase> made = new ArrayList<>();
        while (made.isEmpty() || !made.get(0).summary().startsWith(CART + ":4:")) {
            made.add(0, maker.make(kind, made).orElseThrow());
        }
        return made.get(0);
    }

    @AfterAll
    static void stop() throws IOException {
        JAVAC.close();
    }

    @Test
    void theTruthHasTheNewErrorsAndNotTheOldOne() {
        assertThat(RENAME.broken())
                .extracting(place -> place.line().textIn(edited(RENAME)).strip())
                .containsExactly("int net = cart.total(0);", "int gross = cart.total(");
        assertThat(RENAME.edited().written()).as("unrelated edits").containsKey(TILL);
    }

    @Test
    void aWholeRenameIsRightAndItsCommentIsCountedApart() {
        String name = RENAME.newName();

        CaseScore score = score(
                RENAME,
                Map.of(
                        "total(0)",
                        name + "(0)",
                        "gross = cart.total",
                        "gross = cart." + name,
                        "The total",
                        "The " + name));

        assertThat(score.flagged()).isEqualTo(2);
        assertThat(score.verdicts()).containsExactlyInAnyOrder(Verdict.AT_ERROR, Verdict.AT_ERROR, Verdict.IN_TEXT);
        assertThat(score.builds()).isTrue();
        assertThat(score.wrongWrites()).isZero();
    }

    @Test
    void aMissIsListedAndIsNoWrongWrite() {
        CaseScore score = score(RENAME, Map.of("total(0)", RENAME.newName() + "(0)"));

        assertThat(score.flagged()).isEqualTo(1);
        assertThat(score.gone()).isZero();
        assertThat(score.builds()).isFalse();
        assertThat(score.wrongWrites()).isZero();
        assertThat(score.notes().get(0))
                .startsWith("MISS " + RENAME.id() + " " + TILL)
                .contains("int gross");
    }

    @Test
    void aNamesakeThatIsRenamedWholeIsWrongThoughItBuilds() {
        String name = RENAME.newName();

        CaseScore score = score(
                RENAME,
                Map.of(
                        "total(0)",
                        name + "(0)",
                        "gross = cart.total",
                        "gross = cart." + name,
                        "total(\"",
                        name + "(\"",
                        "total(String",
                        name + "(String"));

        assertThat(score.builds()).isTrue();
        assertThat(score.count(Verdict.Judgement.WRONG)).isEqualTo(2);
        assertThat(score.wrongWrites()).isEqualTo(2);
    }

    @Test
    void aLineThatDoesNotCompileIsAWrongWrite() {
        CaseScore score = score(ADDITION, Map.of("total(0)", "total(0, unknown)"));

        assertThat(score.wrongWrites()).isEqualTo(1);
    }

    @Test
    void aFlagOnAnotherLineOfTheCallCounts() {
        CaseScore score = score(ADDITION, Map.of("total(0)", "total(0, 7)", "19)", "19, 7)"));

        assertThat(score.flagged()).isEqualTo(2);
        assertThat(score.builds()).isTrue();
        assertThat(score.notes()).isEmpty();
    }

    @Test
    void aCallThatNowMeansAnOverloadIsAWrongWrite() {
        CaseScore score = score(ADDITION, Map.of("total(0)", "total(\"0\")", "19)", "19, 7)"));

        assertThat(score.builds()).isTrue();
        assertThat(score.wrongWrites()).isEqualTo(1);
    }

    @Test
    void aFixThatNothingNeedsIsAWrongFlag() {
        CaseScore score = score(ADDITION, Map.of("return 0;", "return 1;"));

        assertThat(score.verdicts()).containsExactly(Verdict.NEEDLESS);
    }

    private static Map<String, Text> edited(EditCase edit) {
        return edit.edited().over(Shop.FILES);
    }

    /** Replaces texts, and flags their lines. */
    private static CaseScore score(EditCase edit, Map<String, String> replacements) {
        Map<String, Text> applied = edited(edit);
        List<Flag> flags = new ArrayList<>();
        applied.replaceAll((path, text) -> {
            List<String> lines = new ArrayList<>(text.lines());
            replacements.forEach((from, to) -> IntStream.range(0, lines.size())
                    .filter(index -> lines.get(index).contains(from))
                    .forEach(index -> {
                        lines.set(index, lines.get(index).replace(from, to));
                        flags.add(new Flag(new Line(path, index).place(), "Uses it"));
                    }));
            return new Text(lines);
        });
        assertThat(flags).hasSameSizeAs(replacements.keySet());
        return new Judge(CHECKOUT, JAVAC.paths(), Optional.of(ORACLE), edit, new LaneResult(flags, applied, List.of()))
                .score();
    }
}
