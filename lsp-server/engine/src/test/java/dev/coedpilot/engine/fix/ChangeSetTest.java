package dev.coedpilot.engine.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.generate.Option;
import dev.coedpilot.engine.pattern.imports.ImportLine;
import dev.coedpilot.engine.pattern.imports.NeededImport;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.RawText;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.FileName;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChangeSetTest {
    private static final Text LETTERS = Text.of("a\nb\nc\nd\n");

    private final ChangeSet.Builder merged = new ChangeSet.Builder();

    @ParameterizedTest
    @CsvSource({
        "1, 3, 2, 4, false, a X d",
        "1, 3, 2, 2, false, a X d",
        "2, 2, 1, 3, false, a b X c d",
        "1, 2, 1, 2, false, a X c d",
        "1, 2, 2, 3, true, a X Y d",
        "1, 2, 1, 1, true, a Y X c d",
        "1, 2, 2, 2, true, a X Y c d",
        "2, 2, 2, 2, true, a b X Y c d"
    })
    void fixesCollideIfOneTouchesTheLinesOfTheOther(
            int start, int end, int otherStart, int otherEnd, boolean isTaken, String result) {
        merged.add(replace("f", start, end, "X"));

        assertThat(merged.add(replace("f", otherStart, otherEnd, "Y"))).isEqualTo(isTaken);
        assertThat(String.join(" ", after("f").lines())).isEqualTo(result);
    }

    @Test
    void whatTwoFixesBothDoIsDoneOnce() {
        assertThat(List.of(replace("f", 1, 1, "X"), replace("f", 1, 1, "X"))).allMatch(merged::add);
        assertThat(after("f").lines()).containsExactly("a", "X", "b", "c", "d");
    }

    @ParameterizedTest
    @CsvSource({
        "@Deprecated, @Deprecated(since = 2), false",
        "log, log.debug(), false",
        "import re, import requests, true",
        "check(a), check(b), true"
    })
    void insertionsAtOneGapCollideIfTheyAreVersionsOfOneLine(String one, String other, boolean isTaken) {
        merged.add(replace("f", 1, 1, one));

        assertThat(merged.add(replace("f", 1, 1, other))).isEqualTo(isTaken);
    }

    @Test
    void aFixThatCollidesInOneFileIsLeftOutOfAll() {
        ChangeSet.Builder twoFiles = new ChangeSet.Builder();
        twoFiles.add(replace("g", 0, 1, "Y"));
        twoFiles.add(replace("f", 0, 1, "Y"));
        merged.add(replace("f", 0, 1, "X"));

        assertThat(merged.add(twoFiles.build())).isFalse();
        assertThat(merged.build().files()).extracting(FilePatch::path).containsExactly("f");
    }

    @Test
    void anImportThatSeveralFixesNeedIsWrittenOnce() {
        Text text = Text.of("import os\nf(a)\nf(b)\n");
        merged.add(option("m.py", text, 1, "f(re.escape(a))", "import re"));
        merged.add(option("m.py", text, 2, "f(re.escape(b))", "import re"));

        assertThat(after("m.py").lines())
                .containsExactly("import os", "import re", "f(re.escape(a))", "f(re.escape(b))");
    }

    @Test
    void namesFromOneModuleShareItsLine() {
        Text text = Text.of("from lib import b\nb()\nb()\n");
        merged.add(option("m.py", text, 1, "c(a())", "from lib import c", "from lib import a"));
        merged.add(option("m.py", text, 2, "d()", "from lib import d"));

        assertThat(after("m.py").lines()).containsExactly("from lib import a, b, c, d", "c(a())", "d()");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        m.py | from lib import fetch;fetch()                           | 0 | from lib import load
        m.py | import os;from lib import (;    fetch,;);fetch()        | 2 | from lib import load
        m.py | import os;def fetch():;    pass;fetch()                 | 1 | from lib import load
        m.ts | import os from 'os';import {;  fetch,;} from 'lib';fetch() | 2 | import { load } from 'lib'
        m.js | const os = require('os');const {;  fetch,;} = require('lib');fetch() | 2 | const { load } = require('lib')
        """)
    void anImportIsLeftOutIfAnotherFixBringsItsName(String path, String lines, int binding, String needed) {
        Text text = new Text(List.of(lines.split(";", -1)));
        merged.add(option(path, text, text.size() - 1, "load()", needed));
        assertThat(merged.build().files().get(0).addsImports()).isTrue();

        assertThat(merged.add(option(path, text, binding, text.line(binding).replace("fetch", "load"))))
                .isTrue();
        assertThat(after(path).content()).isEqualTo(text.content().replace("fetch", "load"));
    }

    @Test
    void anImportThatIsOnlyUsedOrMentionedIsStillWritten() {
        Text text =
                Text.of("import os  # not load\nfrom load import x\nclass A:\n    def load(self):\n        fetch()\n");
        merged.add(option("m.py", text, 4, "        load()", "from lib import load"));

        assertThat(after("m.py").lines()).contains("from lib import load");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "export default guard({",
                "app.use(guard, require('b'));",
                "const all = [\n  guard,\n];",
                "// class guard"
            })
    void aUseIsNotTakenForADeclarationOrAnImport(String use) {
        Text text = Text.of("import a from 'a';\n" + use + "\nold();\n");
        merged.add(option("m.js", text, text.size() - 1, "guard();", "import { guard } from 'g';"));

        assertThat(after("m.js").lines()).contains("import { guard } from 'g';");
    }

    @Test
    void anImportThatNamesTheNextOneIsNoUseOfIt() {
        merged.add(option(
                "m.py",
                Text.of("import sys\nf()\n"),
                1,
                "f(timezone.utc, datetime.date)",
                "from datetime import timezone",
                "import datetime"));

        assertThat(after("m.py").lines())
                .containsExactlyInAnyOrder(
                        "import sys",
                        "import datetime",
                        "from datetime import timezone",
                        "f(timezone.utc, datetime.date)");
    }

    @Test
    void anImportTakesThePlaceOfTheLastOneThatAnotherFixRemoves() {
        Text text = Text.of("package a\nimport (\n\t\"log\"\n)\nlog.Print()\n");
        merged.add(ChangeSet.of("a.go", text, List.of(new Replacement(new LineRange(2, 3), List.of()))));

        assertThat(merged.add(option("a.go", text, 4, "fmt.Print()", "\t\"fmt\"")))
                .isTrue();
        assertThat(after("a.go").content()).isEqualTo(text.content().replace("log", "fmt"));
    }

    @Test
    void aFixThatRemovesTheListOfImportsCollidesWithOneThatNeedsIt() {
        Text text = Text.of("package a\nimport (\n\t\"log\"\n)\nlog.Print()\n");
        ChangeSet removing = ChangeSet.of("a.go", text, List.of(new Replacement(new LineRange(1, 4), List.of())));
        ChangeSet needing = option("a.go", text, 4, "fmt.Print()", "\t\"fmt\"");
        ChangeSet.Builder reversed = new ChangeSet.Builder();

        assertThat(Stream.of(removing, needing).map(merged::add)).containsExactly(true, false);
        assertThat(Stream.of(needing, removing).map(reversed::add)).containsExactly(true, false);
    }

    @Test
    void fixesThatWriteTheSameImportCollide() {
        Text text = Text.of("import os\nimport sys\n");
        BiFunction<Integer, String, ChangeSet> insert = (gap, lines) -> ChangeSet.of(
                "m.py",
                text,
                List.of(new Replacement(LineRange.gapBefore(gap), Text.of(lines).lines())));

        assertThat(Stream.of(
                                insert.apply(1, "import re"),
                                insert.apply(1, "import re\nimport stat"),
                                insert.apply(2, "import re"))
                        .map(merged::add))
                .containsExactly(true, false, false);
    }

    @Test
    void anOptionIsNoFixForATextWithoutAPlaceForItsImport() {
        Option option = new Option(List.of("re.f()"), 1, List.of(needed("m.py", "import re")));

        assertThat(ChangeSet.of(new Place("m.py", new LineRange(0, 1)), Text.of("f()\n"), option))
                .isEmpty();
    }

    @Test
    void aPatchFollowsItsLinesAndDropsAnImportThatHasComeMeanwhile() {
        Text text = Text.of("import os\nf()\nx\n");
        FilePatch patch = option("m.py", text, 1, "re.f()", "import re").files().get(0);
        Function<String, Optional<String>> in = now -> patch.movedTo(Text.of(now), Diff.between(text, Text.of(now)))
                .map(moved -> moved.change().after().content());

        assertThat(in.apply("import ast\ny\nf()\nx\n")).contains("import ast\nimport re\ny\nre.f()\nx\n");
        assertThat(in.apply("import os\nimport re\nf()\nx\n")).contains("import os\nimport re\nre.f()\nx\n");
        assertThat(in.apply("import os\nf(1)\nx\n")).isEmpty();
    }

    /** Imports land beside, between and inside the replacements of other import lines. */
    @Property(seed = "1", tries = 1000)
    void importsAreAllThatAPatchAddsToItsReplacements(@ForAll long seed) {
        Random random = new Random(seed);
        Text text = Text.of("import b\nimport f\nimport k\nimport p\n\nuse()\nuse()\n");
        ChangeSet.Builder all = new ChangeSet.Builder();
        all.add(option("m.py", text, 5, "a.x(g, m)", "import g", "import a", "import m"));
        all.add(option("m.py", text, 6, "z.x(d)", "import z", "import d"));
        for (int fix = 0; fix < 3; fix++) {
            int start = random.nextInt(4);
            List<String> lines = random.ints(random.nextInt(3), 0, 5)
                    .mapToObj(index -> "import " + "cehnq".charAt(index))
                    .toList();
            all.add(ChangeSet.of(
                    "m.py",
                    text,
                    List.of(new Replacement(text.clamp(start, Math.min(start + random.nextInt(3), 3)), lines))));
        }
        FilePatch patch = all.build().files().get(0);

        Text expected =
                new RawText(text.content()).replace(patch.replacements()).text();
        for (String name : List.of("g", "a", "m", "z", "d")) {
            Replacement placed = needed("m.py", "import " + name)
                    .placeIn(expected, expected.size())
                    .orElseThrow();
            expected = expected.replace(placed.range(), placed.lines());
        }
        assertThat(new RawText(text.content()).replace(patch.withImports()).text())
                .isEqualTo(expected);
        assertThat(patch.change().after()).isEqualTo(expected);
    }

    private Text after(String path) {
        return merged.build().files().stream()
                .filter(patch -> patch.path().equals(path))
                .findFirst()
                .orElseThrow()
                .change()
                .after();
    }

    private static ChangeSet replace(String path, int start, int end, String line) {
        return ChangeSet.of(path, LETTERS, List.of(new Replacement(new LineRange(start, end), List.of(line))));
    }

    private static ChangeSet option(String path, Text text, int line, String fixed, String... imports) {
        return ChangeSet.of(
                        new Place(path, new LineRange(line, line + 1)),
                        text,
                        new Option(
                                List.of(fixed),
                                1,
                                Stream.of(imports)
                                        .map(each -> needed(path, each))
                                        .toList()))
                .orElseThrow();
    }

    private static NeededImport needed(String path, String line) {
        String extension = FileName.of(path).extension();
        return new NeededImport(ImportLine.parse(line, extension).orElseThrow(), extension, Optional.empty());
    }
}
