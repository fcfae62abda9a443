package dev.coedpilot.engine.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.review.rules.RuleInterpreter;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ReviewCase;
import dev.coedpilot.engine.workspace.BadInputException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReversionTest {
    private static final String MODIFICATION = "@@ -40,3 +40,3 @@\n open();\n-wait(10);\n+wait(99);\n close();\n";

    private final Interpreter rules = new RuleInterpreter(Models.none());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Please revert this.",
                "Why did you change this?",
                "Unrelated change",
                "Thanks! Please undo this.",
                "Put it back",
                "Don't change this.",
                "This belongs in a separate PR",
                "Let's keep it as it was",
                "The old value was better"
            })
    void revertsAModificationThatHasMoved(String comment) {
        Revision revision = ReviewCase.of(comment, """
          wait(99);
          other();
          open();
         -wait(99);
         +wait(10);
          close();
        """).after(MODIFICATION).check(rules);

        assertThat(revision.category()).isEqualTo(Category.REVERSION);
        assertThat(revision.intention()).isEqualTo("Change line 4 back to `wait(10);`");
    }

    @Test
    void revertsEveryChangeInTheCommentedLines() {
        ReviewCase.of("Please revert these changes", "#-a(2);\n +a(1);\n# b();\n#-c(2);\n +c(1);")
                .after("-a(1);\n+a(2);\n b();\n-c(1);\n+c(2);")
                .check(rules);
    }

    @Test
    void doesNotBringBackWhatIsThereAgain() {
        ReviewCase.of("Why was this removed?", "# open();\n  lock();")
                .after("@@ -1,2 +1,1 @@\n open();\n-lock();")
                .check(rules);
    }

    @Test
    void bringsBackADeletion() {
        ReviewCase.of("We still need this.", "  open();\n +lock();\n# close();")
                .after("@@ -1,3 +1,2 @@\n open();\n-lock();\n close();")
                .check(rules);
    }

    @Test
    void takesBackOnlyTheCommentedPartOfAnAddition() {
        ReviewCase.of("Why was this added?", "  open();\n  lock();\n#-trace();\n  close();")
                .after("@@ -1,2 +1,4 @@\n open();\n+lock();\n+trace();\n close();")
                .check(rules);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Don't revert this, it is fine.",
                "Should we call `undo()` anywhere?",
                "What does this undo?",
                "Looks good, keep it as is.",
                "Fine, let's leave it as is.",
                "Can you add a back-off here?",
                "Or add a fall back.",
                "Make sure the undo stack is updated too.",
                "Thanks for reverting the earlier commit.",
                "This shouldn't change the result, right?",
                "Please use the original delay from the settings, doubled.",
                "Good change. Refactoring the rest can go in a separate PR.",
                "Nice."
            })
    void leavesTheChangeWhereNobodyAsks(String comment) {
        ReviewCase.of(comment, "  open();\n# wait(99);\n  close();")
                .after(MODIFICATION)
                .check(rules);
    }

    @Test
    void saysSoIfTheCodeNoLongerHasTheChange() {
        assertThat(ReviewCase.of("Revert this", "  open();\n# wait(50);\n  close();")
                        .after(MODIFICATION)
                        .check(rules)
                        .message())
                .contains("No earlier version");
    }

    @Test
    void doesNotRevertHalfOfARunThatTheHunkCutsOff() {
        ReviewCase.of("Revert this", "# x();\n  y();")
                .after("@@ -1,3 +1,2 @@\n-a();\n-b();\n-c();\n+x();")
                .check(rules);
    }

    @Test
    void takesTheChangeFromGitCommittedOrNot(@TempDir Path root) {
        Folder folder = new Folder(root)
                .write("Code.java", "open();\nwait(10);\nclose();\n")
                .commit()
                .write("Code.java", "open();\nwait(99);\nclose();\n");
        ReviewCase asked = ReviewCase.of("Revert this", "  open();\n#-wait(99);\n +wait(10);\n  close();");

        new ReviewCase(GitChanges.addTo(asked.request(), root.resolve("Code.java"), UTF_8), asked.expected())
                .check(rules);
        folder.commit()
                .write("Code.java", "open();\nwait(99);\nshut();\n")
                .commit()
                .write("Code.java", asked.request().code().content());
        new ReviewCase(GitChanges.addTo(asked.request(), root.resolve("Code.java"), UTF_8), asked.expected())
                .check(rules);
    }

    @Test
    void refusesAHunkThatIsNoDiff() {
        assertThatThrownBy(() -> UnifiedHunk.parse("wait(10);"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no unified diff");
    }
}
