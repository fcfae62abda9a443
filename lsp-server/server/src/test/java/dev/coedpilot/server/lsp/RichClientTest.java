package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.Library.CATALOG;
import static dev.coedpilot.server.Library.LOANS;
import static dev.coedpilot.server.Library.NEW_NAME;
import static dev.coedpilot.server.Library.OLD_NAME;
import static dev.coedpilot.server.Library.renamed;
import static dev.coedpilot.server.lsp.Connection.json;
import static dev.coedpilot.server.lsp.Editor.lines;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The messages for a client that knows who changes its documents, and has its own views. */
class RichClientTest extends ServedLibrary {
    @Test
    void aDeclaredRefactoringIsOneEditHoweverSlowAndTheNextIsAnother() {
        editor.initialize("{}", "{automatic: false}");
        editor.open("catalog.py");
        editor.open("loans.py");
        origin("refactoring");
        editor.setText("catalog.py", renamed(CATALOG));
        editor.edits();
        ahead = Duration.ofSeconds(5);
        editor.setText("loans.py", renamed(LOANS));
        assertThat(editor.edits()).containsExactly(RENAME);

        origin("refactoring");
        editor.setText("loans.py", "import os\n" + editor.buffer("loans.py"));
        origin("user");
        editor.open(REVIEWS_PATH);
        editor.retype(REVIEWS_PATH, "ratings", "scores");
        assertThat(editor.edits()).hasSize(3);
    }

    @Test
    void aReloadIsNoEditEvenIfASaveFollows() {
        editor.initialize("{}", "{}");
        origin("user");
        renameTheFunction();
        origin("reload");
        editor.setText("catalog.py", editor.buffer("catalog.py") + "\n\nshelves = {}\n");
        editor.save("catalog.py");

        assertThat(editor.edits()).containsExactly(RENAME);
    }

    @Test
    void aCleanUpIsNoEditAndKeepsTheOneThatItTouches() {
        renameTheFunction("{}");
        origin("cleanUp");
        editor.setText(
                "catalog.py", editor.buffer("catalog.py").replace("(isbn):", "(isbn: str):") + "\n\nshelves = {}\n");

        assertThat(editor.edits())
                .singleElement()
                .asString()
                .contains("def fetch_book(isbn):", "def load_book(isbn: str):")
                .doesNotContain("{}");
    }

    @Test
    void theUsersDeclaredChangeIsNeverTakenForAReload() {
        editor.initialize("{}", "{}");
        editor.open("catalog.py");
        editor.edits();
        folder.write("catalog.py", renamed(CATALOG));
        origin("user");
        editor.setText("catalog.py", renamed(CATALOG));

        assertThat(editor.edits()).containsExactly(RENAME);
    }

    @Test
    void anUnknownOriginIsNamedAndTheServerGuesses() {
        editor.initialize("{}", "{}");
        origin("robot");
        renameTheFunction();

        assertThat(editor.edits()).containsExactly(RENAME);
        assertThat(messages())
                .containsExactly("CoEdPilot guesses who makes the changes, as it does not know the origin robot");
    }

    @Test
    void flagsStandWithTheirPreviewsAndMoveWithTheText() {
        editor.initialize("{}", "{automatic: false}");
        renameTheFunction();
        editor.flagsNow("loans.py");
        editor.open("loans.py");
        editor.apply("loans.py", lines(1, 1), "import os\n");

        JsonNode loans = standingIn("loans.py").get(0);
        assertThat(loans.at("/location/range")).isEqualTo(lines(5, 6));
        assertThat(loans.at("/location/version").asInt()).isEqualTo(2);
        assertThat(loans.at("/location/flagged").asBoolean()).isTrue();
        assertThat(loans.at("/previews/0/diff").asText())
                .isEqualTo("-    book = catalog.fetch_book(isbn)\n+    book = catalog.load_book(isbn)\n");
        assertThat(loans.get("goesWith"))
                .containsExactly(standingIn(REVIEWS_PATH).get(0).at("/location/id"));
    }

    @Test
    void aListedLocationStandsUntilItsLinesChangeAndItsIdFindsItsFixes() {
        editor.initialize("{}", "{automatic: false}");
        renameTheFunction();
        server.result("coedpilot/locations", json("{limit: 2}"));
        JsonNode location = standingIn("loans.py").get(0).get("location");
        JsonNode byId = json("{uri: ?, id: ?}", editor.uri("loans.py"), location.get("id"));

        assertThat(location.get("flagged").asBoolean()).isFalse();
        assertThat(server.result("coedpilot/fixes", byId).at("/fixes/0/title").asText())
                .isEqualTo("Change to: book = catalog.load_book(isbn)");

        editor.open("loans.py");
        editor.retype("loans.py", OLD_NAME, NEW_NAME);
        assertThat(standingIn("loans.py")).isEmpty();
        assertThat(server.error("coedpilot/fixes", byId).get("code").asInt()).isEqualTo(-32801);
    }

    @Test
    void aFlagThatARoundHasJustTakenBackStillHasItsFixes() {
        leaveAllToGuessing();
        renameTheFunction("{}");
        JsonNode id = editor.flagsNow("loans.py").at("/0/data/id");
        configure("{threshold: 1}");

        assertThat(editor.flagsNow("loans.py")).isEmpty();
        assertThat(server.result("coedpilot/fixes", json("{uri: ?, id: ?}", editor.uri("loans.py"), id))
                        .get("fixes"))
                .isNotEmpty();
    }

    @Test
    void aResetLeavesNoFixOfAnOldFlag() {
        renameTheFunction("{}");
        JsonNode id = editor.flagsNow("loans.py").at("/0/data/id");

        server.result("coedpilot/reset", json("{}"));
        editor.edits();

        assertThat(server.error("coedpilot/fixes", json("{uri: ?, id: ?}", editor.uri("loans.py"), id))
                        .get("code")
                        .asInt())
                .isEqualTo(-32801);
    }

    @Test
    void aCommitEndsTheList() {
        folder.commit();
        editor.initialize("{}", "{automatic: false}");
        renameTheFunction();
        editor.save("catalog.py");
        server.result("coedpilot/locations", json("{}"));
        assertThat(standingIn("loans.py")).isNotEmpty();

        folder.commit();
        editor.edits();

        assertThat(standingIn("loans.py")).isEmpty();
    }

    @Test
    void aFlagThatIsAlsoListedStandsOnce() {
        renameTheFunction("{}");
        server.result("coedpilot/locations", json("{limit: 2}"));
        editor.flagsNow("loans.py");

        assertThat(standingIn("loans.py")).hasSize(1);
    }

    @Test
    void excludedUrisKeepOutThoseFilesAndNoNamesakes() {
        folder.write("out [1]/loans.py", LOANS).write("more/out [1]/loans.py", LOANS);
        editor.initialize("{}", "{}");
        configure(json("{excludeUris: [?, ?]}", editor.uri("out [1]"), editor.uri("loans.py"))
                .toString());
        renameTheFunction();

        assertThat(locatedUris())
                .contains(editor.uri("more/out [1]/loans.py"))
                .doesNotContain(editor.uri("out [1]/loans.py"), editor.uri("loans.py"));
    }

    private void origin(String kind) {
        server.send("coedpilot/origin", json("{kind: ?}", kind));
    }

    private List<JsonNode> standingIn(String path) {
        return server.result("coedpilot/standing", json("{}"))
                .get("locations")
                .valueStream()
                .filter(each -> each.at("/location/uri").asText().equals(editor.uri(path)))
                .toList();
    }
}
