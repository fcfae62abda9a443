package dev.coedpilot.syntax.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.syntax.testing.Scenario;
import org.junit.jupiter.api.Test;

/** Edits that look like a rename, and must not be written as one. */
class LookalikesTest {
    @Test
    void aShortDeclarationWithOtherContentIsAnotherOne() {
        Scenario.of("--- a.py\ndef f(user):\n    name = user.name\n    return name\n")
                .edit("a.py", "name = user.name", "email = user.email")
                .leavesUnresolved("a.py:3")
                .writes("");
        Scenario.of("--- a.js\nconst fs = require('fs');\nfs.open('x');\n")
                .edit("a.js", "fs = require('fs')", "path = require('path')")
                .writes("");
        Scenario.of("--- a.js\nimport got from 'got';\ngot.get('x');\n")
                .edit("a.js", "got from 'got'", "ky from 'ky'")
                .writes("");
    }

    @Test
    void aFieldsOwnSpellingMayChangeWithIt() {
        Scenario.of("--- a.go\npackage p\ntype T struct {\n\tName string `json:\"name\"`\n}\nvar n = T{}.Name\n")
                .edit("a.go", "Name string `json:\"name", "Title string `json:\"title")
                .writes("--- a.go\n- var n = T{}.Name\n+ var n = T{}.Title\n");
    }

    @Test
    void aLibrarysTypeOrModuleThatLacksItsImportIsNoNewName() {
        String project = "--- a.py\nclass Box:\n    pass\n\nout = Box()\nout.dump(1)\n";

        Scenario.of(project).edit("a.py", "Box()", "OrderedDict()").findsNothing();
        Scenario.of(project).edit("a.py", "out.dump", "json.dump").findsNothing();
        Scenario.of(project).edit("a.py", "Box()", "GiftBox()").writes("--- a.py\n- class Box:\n+ class GiftBox:\n");
    }

    @Test
    void theArgumentOfAReplacedParameterIsNeitherHandedOnNorDropped() {
        Scenario.of("--- a.py\ndef f(verbose=False):\n    pass\nf(verbose=True)\nf()\n")
                .edit("a.py", "verbose=False", "timeout=30")
                .leavesUnresolved("a.py:3")
                .writes("");
        String pair = "--- a.js\nfunction f(host, port) {}\nf('a', 2);\n";
        Scenario.of(pair)
                .edit("a.js", "host, port", "url")
                .leavesUnresolved("a.js:2")
                .writes("");
        Scenario.of(pair)
                .edit("a.js", "host, port", "{host, port}")
                .leavesUnresolved("a.js:2")
                .writes("");
    }

    @Test
    void aNewNameThatWouldHideAnotherIsNotWritten() {
        String project = "--- a.py\ntotal = 3\ndef f():\n    part = 1\n    return part + total\n";

        Scenario.of(project)
                .edit("a.py", "part = 1", "total = 1")
                .leavesUnresolved("a.py:4")
                .writes("");
        assertThat(Scenario.of(project)
                        .described("rename total to part")
                        .writes("")
                        .found()
                        .notes())
                .singleElement()
                .asString()
                .contains("a.py:4");
    }

    @Test
    void aDescriptionThatRefusesARenameAsksForNone() {
        Scenario.of("--- a.py\nx = 1\n").described("never rename x to y").findsNothing();
        Scenario.of("--- a.py\nx = 1\n").described("Revert rename x to y").findsNothing();
    }
}
