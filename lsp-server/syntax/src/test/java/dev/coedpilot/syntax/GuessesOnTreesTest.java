package dev.coedpilot.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.history.EditorHistory;
import dev.coedpilot.engine.history.FileChange;
import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.ProjectIndex;
import dev.coedpilot.engine.pattern.Patterns;
import dev.coedpilot.engine.pattern.Rewrite;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.syntax.outline.Outline;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Scope;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.syntax.testing.Fixture;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the history and the patterns ask a tree, which the engine's own tests do not have. */
class GuessesOnTreesTest {
    private final Sources sources = Languages.sources();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            true  | a.py   | x = a + b * c                     | x = (a + b) * c
            true  | a.go   | var x = (a + b) * c               | var x = a + b*c
            true  | a.js   | f(a)(b)                           | f(a(b))
            true  | a.java | class A { { if (a) b(); c(); } }  | class A { { if (a) { b(); c(); } } }
            true  | a.rs   | fn f() { !a && b; }               | fn f() { !(a && b); }
            false | a.py   | x = a + b * c                     | x = a + (b * c)
            false | a.py   | x = a, 'b'                        | x = (a, "b")
            false | a.py   | from a import c, b                | from a import (b, c)
            false | a.js   | f(x => x)                         | f((x) => x);
            false | a.tsx  | f = () => <p>a b</p>              | f = () => (<p>a b</p>);
            false | a.java | class A { { if (a) b(); c(); } }  | class A { { if (a) { b(); } c(); } }
            true  | a.py   | x = a + b * c +                   | x = (a + b) * c +
            """)
    void bracketsAreAnEditIfTheyGroupCodeAnew(boolean isEdit, String path, String before, String after) {
        FileChange change = new FileChange(path, twice(before), twice(after));

        assertThat(new EditorHistory(sources).typed(change, Instant.EPOCH)).isEqualTo(isEdit);
    }

    private static Text twice(String line) {
        return new Text(List.of(line, line));
    }

    @Test
    void anEditEndsWhenSomeoneElseRegroupsItsLine() {
        EditorHistory history = new EditorHistory(sources);
        history.typed(new FileChange("a.py", Text.of("x = 1\n"), Text.of("x = a + b * c\n")), Instant.EPOCH);

        history.changedOutside("a.py", Text.of("x = a + (b * c)\n"));
        assertThat(history.isEmpty()).isFalse();
        history.changedOutside("a.py", Text.of("x = (a + b) * c\n"));
        assertThat(history.isEmpty()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a.py   | from a import (/b,/)/x = '''/import c/'''
            a.go   | import (/"b"/)/var x = `/import "c"/`
            a.js   | const {/b,/} = require('a')/x = `/import c from 'c'/`
            a.java | import/a./b;/class A { String x = \"""/import c;/\"""; }
            a.rs   | use a::{/b,/};/const X: &str = "/use c;/";
            a.kt   | import a.b/import a.c/import a.d/val x = \"""/import c/\"""
            """)
    void anImportHasAllItsLinesAndIsNeverInAString(String path, String lines) {
        Outline outline = Outline.of(sources, path, Text.of(lines.replace('/', '\n')));

        assertThat(outline.importAround(1)).contains(new LineRange(0, 3));
        assertThat(outline.importAround(4)).isEmpty();
        assertThat(List.of(outline.isQuoted(3), outline.isQuoted(4))).containsExactly(false, true);
    }

    @Test
    void brokenCodeFallsBackOnItsLines() {
        Outline outline = Outline.of(sources, "a.py", Text.of("def f(:\nfrom a import (\n    b,\n)\nLIMIT = 3\n"));

        assertThat(outline.importAround(2)).contains(new LineRange(1, 4));
        assertThat(outline.reachOf("LIMIT")).containsExactly(Outline.Reach.TOP_LEVEL);
    }

    @Test
    void aCallsArgumentsAreThoseOfItsTree() {
        assertThat(rewrites(Rewrite.Kind.CALLER, "def check(ok, note):", "def check(note, ok):", """
                --- a.py
                def check(ok, note):
                    pass
                --- b.py
                check(a<b, "small")
                check(lambda x, y: x, "two")
                '''
                check(1, 2)
                '''
                """))
                .containsExactlyInAnyOrder("check(\"small\", a<b)", "check(\"two\", lambda x, y: x)");
    }

    @Test
    void aNameThatTheFileDeclaresNeedsNoImport() {
        String project = """
                --- a.py
                import os
                x = 1
                --- b.py
                from shop import till
                """;

        assertThat(rewrites(Rewrite.Kind.NEEDED_IMPORT, "x = 1", "x = till()", project))
                .containsExactly("from shop import till");
        assertThat(rewrites(Rewrite.Kind.NEEDED_IMPORT, "x = 1", "till, y = make()\nx = till()", project))
                .isEmpty();
    }

    private List<String> rewrites(Rewrite.Kind kind, String old, String text, String project) {
        Map<String, String> files = Fixture.files(project);
        Text before = Text.of(files.get("a.py"));
        files.put("a.py", files.get("a.py").replace(old, text));
        Snapshot snapshot = Fixture.snapshot(files);
        List<Edit> edits =
                History.EMPTY.with("a.py", before, snapshot.text("a.py")).edits();
        ProjectIndex index = new ProjectIndex(new Embeddings());
        index.update(snapshot, Cancellation.NEVER);
        PredictionInput input = new PredictionInput(snapshot, edits, "").parsedBy(sources);
        return Patterns.find(input, index.lookUp(Cancellation.NEVER), Scope.PROJECT, Cancellation.NEVER).all().stream()
                .filter(rewrite -> rewrite.kind() == kind)
                .flatMap(rewrite -> rewrite.lines().stream())
                .toList();
    }
}
