package dev.coedpilot.engine.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.pattern.imports.ImportLine;
import dev.coedpilot.engine.pattern.imports.NeededImport;
import dev.coedpilot.engine.testing.Fixture;
import dev.coedpilot.engine.testing.Stages;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.FileName;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** In a text, {@code >} marks the line that placing an import writes, and {@code !} the one that it replaces. */
class NeededImportTest {
    @Test
    void staysBelowPythonsFutureImports() {
        check("m.py", "from .util import to_int", """
                 from __future__ import annotations
                >from .util import to_int
                 import os
                """);
    }

    @Test
    void passesOverExamplesInStringsAndComments() {
        check("m.py", "import pkg.util", """
                 '''Don't do this:
                 import pkg
                 '''
                 import os
                >import pkg.util
                """);
        check("m.js", "import { a } from 'lib';", """
                 /*
                 import { b } from 'lib';
                 */
                >import { a } from 'lib';
                 import { c } from 'other';
                 const example = `
                 import { d } from 'lib';
                 `;
                """);
    }

    @Test
    void aGoStringOnALineOfItsOwnIsNoImport() {
        check("m.go", "\t\"ex.com/m/text\"", """
                 import (
                >\t"ex.com/m/text"
                 \t"fmt"
                 )
                 const accept = "text/html," +
                 \t"ex.com/m/json"
                """);
    }

    @Test
    void aValueJoinsNoListOfTypes() {
        check("m.ts", "import { toInt } from './util';", """
                 import type { Row } from './util';
                >import { toInt } from './util';
                """);
    }

    @Test
    void theImportOfARenamedDeclarationIsRenamed() {
        check("m.py", "from fetch import load", """
                !from fetch import fetch, store
                >from fetch import load, store
                """);
        check("m.ts", "import { load } from 'lib';", """
                 import os from 'os';
                 import {
                !  fetch,
                >  load,
                 } from "lib";
                """);
        check("M.java", "import static a.Lib.load;", """
                !import static a.Lib.fetch;
                >import static a.Lib.load;
                """);
    }

    @Test
    void theSameNameFromAnotherModuleOrAsAnAliasIsNot() {
        check("m.py", "from lib import load", """
                >from lib import load
                 from net import fetch
                """);
        check("m.py", "from lib import load", """
                !from lib import get as fetch
                >from lib import get as fetch, load
                """);
    }

    @Test
    void anOptionKnowsTheFormerNameOnlyIfTheDeclarationWasRenamed() {
        String others =
                "== a.py\n-from lib import fetch\n+from lib import load\n== b.py\n from lib import fetch\n!fetch(1)\n";

        assertThat(formerName("== lib.py\n-def fetch(key):\n+def load(key):\n" + others))
                .contains("fetch");
        assertThat(formerName("== lib.py\n-fetch = cached(get)\n+load = cached(get)\n" + others))
                .contains("fetch");
        assertThat(formerName("== lib.py\n def fetch(key):\n     pass\n+def load(key):\n+    pass\n" + others))
                .isEmpty();
    }

    private static Optional<String> formerName(String project) {
        Fixture fixture = Fixture.of(project);
        List<NeededImport> needed = Patterns.importsFor(
                fixture.input(), Stages.of(fixture.input()).context().index(), fixture.place(), List.of("load(1)"));
        assertThat(needed).hasSize(1);
        return needed.get(0).formerName();
    }

    /** The import is of a name that was once {@code fetch}. */
    private static void check(String path, String line, String marked) {
        Fixture fixture = Fixture.of("== " + path + "\n" + marked);
        Text text = fixture.input().snapshot().text(path);
        String extension = FileName.of(path).extension();
        NeededImport needed =
                new NeededImport(ImportLine.parse(line, extension).orElseThrow(), extension, Optional.of("fetch"));

        assertThat(needed.isMetIn(text)).isFalse();
        Replacement placed = needed.renameIn(text)
                .or(() -> needed.placeIn(text, text.size()))
                .orElseThrow();
        assertThat(text.replace(placed.range(), placed.lines()))
                .isEqualTo(fixture.finished().get(path));
        assertThat(needed.isMetIn(fixture.finished().get(path))).isTrue();
    }
}
