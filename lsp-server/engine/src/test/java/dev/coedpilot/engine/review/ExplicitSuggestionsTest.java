package dev.coedpilot.engine.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.review.rules.RuleInterpreter;
import dev.coedpilot.engine.testing.ReviewCase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplicitSuggestionsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "```suggestion\n  int limit = 20;\n```",
                "Too low.\r\n```suggestion\r\n  int limit = 20;\r\n```\r\nOr more?",
                "`````suggestion\n  int limit = 20;\n`````",
                "~~~suggestion\n  int limit = 20;\n~~~",
                "```suggestion:-0+0\n  int limit = 20;\n```",
                "Try ```suggestion int limit = 20; ``` here",
                "```suggestion\n  int limit = 20;",
                "- ```suggestion\n    int limit = 20;\n  ```",
                "- Like so:\n  ```suggestion\n    int limit = 20;\n  ```",
                "> ```suggestion\n> quoted();\n> ```\n```suggestion\n  int limit = 20;\n```"
            })
    void readsEachWayOfWritingABlock(String comment) {
        Revision revision = check(comment, """
          void run() {
        #-  int limit = 10;
         +  int limit = 20;
          }
        """);

        assertThat(revision.intention()).isEqualTo("Put the suggested code in place of line 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Tip: there are ```suggestion``` blocks for this.", "Use a ```suggestion block next time"})
    void talkOfBlocksIsNoBlock(String comment) {
        assertThat(Comment.parse(comment).suggestions()).isEmpty();
    }

    @Test
    void aLongerFenceHoldsAShorterOne() {
        check("````suggestion\n```sh\nmake all\n```\n````", """
        #-Run make.
         +```sh
         +make all
         +```
        """);
    }

    @Test
    void gitLabsOffsetsWidenTheLines() {
        check("```suggestion:-1+2\nreset();\n```", """
          open();
         -a = 0;
        #-b = 0;
         -c = 0;
         -d = 0;
         +reset();
          close();
        """);
    }

    @Test
    void anEmptyBlockDeletes() {
        check("```suggestion\n```", """
          open();
        #-log("here");
          close();
        """);
    }

    @Test
    void findsTheLinesWhenTheCommentIsBesideThem() {
        check("```suggestion\nString title = page.heading().strip();\n```", """
         -String title = page.heading();
         +String title = page.heading().strip();
          int width = 80;
        # print(width);
        """);
    }

    @Test
    void widensToAllThatTheBlockRewrites() {
        check("```suggestion\nif (queue.isEmpty()) {\n  return List.of();\n}\n```", """
          lock();
         -if (queue.size() == 0) {
         -  return null;
         +if (queue.isEmpty()) {
         +  return List.of();
        # }
          unlock();
        """);
    }

    @Test
    void withoutALineEachBlockFindsItsOwn() {
        check("```suggestion\nint retryCount = 5;\n```\nand\n```suggestion\nconnect(server, retryCount);\n```", """
         -int retries = 5;
         +int retryCount = 5;
          log();
         -connect(server, retries);
         +connect(server, retryCount);
        """);
    }

    @Test
    void blocksForTheSameLineAreAlternatives() {
        assertThat(check("```suggestion\nwait(5);\n```\nor\n```suggestion\nwait(9);\n```", "#-wait(1);\n +wait(5);")
                        .options())
                .extracting(option -> option.replacement().lines())
                .containsExactly(List.of("wait(5);"), List.of("wait(9);"));
    }

    @Test
    void changesNothingIfTwoPlacesFitAlikeOrNone() {
        assertThat(check("```suggestion\nwait(5);\n```", "  wait(1);\n  run\n  wait(1);")
                        .message())
                .contains("name the lines");
        assertThat(check("```suggestion\nsleep 5\n```", "  wait(1);").message()).contains("name the lines");
    }

    @Test
    void aSuggestionThatIsInAlreadyIsNotPutInAgain() {
        assertThat(check("```suggestion\nlock();\nwait(5);\n```", "  lock();\n# wait(5);")
                        .message())
                .contains("already");
    }

    private static Revision check(String comment, String marked) {
        Revision revision = ReviewCase.of(comment, marked).check(new RuleInterpreter(Models.none()));
        assertThat(revision.category()).isEqualTo(Category.EXPLICIT);
        return revision;
    }
}
