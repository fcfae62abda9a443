package dev.coedpilot.syntax.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.follow.FollowUp;
import dev.coedpilot.engine.follow.idioms.Idioms;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.syntax.testing.Following;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IdiomsTest {
    private static final String MORE = "\n\n    reject(city.length() == 0);\n\n    reject(zip.length() == 0);";

    /** A file named {@code c} with some code, after the same kind of edit in the files {@code a} and {@code b}. */
    private static Following afterTwo(String extension, String frame, String old, String text, String code) {
        String project = "--- a." + extension + "\n" + frame.formatted(old.replace("$", "title"))
                + "--- b." + extension + "\n" + frame.formatted(old.replace("$", "body"))
                + "--- c." + extension + "\n" + frame.formatted(code);
        return new Following(new Idioms(), project)
                .edit("a." + extension, old.replace("$", "title"), text.replace("$", "title"))
                .edit("b." + extension, old.replace("$", "body"), text.replace("$", "body"));
    }

    private static Following inJava(String old, String text, String code) {
        return afterTwo("java", "class Form {\n  void check() {\n    %s\n  }\n}\n", old, text, code);
    }

    private static Following inPython(String old, String text, String code) {
        return afterTwo("py", "def check():\n    %s\n", old, text, code);
    }

    private static Following inTypeScript(String old, String text, String code) {
        return afterTwo("ts", "async function check() {\n  %s\n}\n", old, text, code);
    }

    private static Following inGo(String old, String text, String code) {
        return afterTwo("go", "package form\n\nfunc check() {\n\t%s\n}\n", old, text, code);
    }

    @Test
    void anElementsTwoTagsAreNoIdiom() {
        Following changed = new Following(
                        new Idioms(), "--- a.jsx\nconst a = <div>\n  <div>\n    one\n  </div>\n</div>;\n")
                .edit("a.jsx", "  <div>", "  <nav>")
                .edit("a.jsx", "  </div>", "  </nav>");

        assertThat(changed.find()).isEmpty();
    }

    /** The same change at two more places, below the code. */
    private static Following afterFour(String code) {
        return inJava("reject($.length() == 0);", "reject($.isEmpty());", code + MORE)
                .edit("c.java", "city.length() == 0", "city.isEmpty()")
                .edit("c.java", "zip.length() == 0", "zip.isEmpty()");
    }

    /** The first option of every place, flagged or not. */
    private static List<String> texts(Following following) {
        return following.find().stream()
                .map(each -> each.options().isEmpty()
                        ? "no text"
                        : each.options().get(0).text())
                .toList();
    }

    @Test
    void keepsWhatTheExamplesShare() {
        Following following = inJava("reject($.length() == 0);", "reject($.isEmpty());", """
                reject(code.length() == 1);
                    reject(rows.size() == 0);
                    reject(user.name().length() == 0);
                    // reject(old.length() == 0);
                    print("text.length() == 0");""");
        assertThat(texts(following)).containsExactly("    reject(user.name().isEmpty());\n");
        assertThat(following.find())
                .singleElement()
                .extracting(FollowUp::reason)
                .isEqualTo("Same change as at a.java:3 and b.java:3");
    }

    @Test
    void leavesCallsOfAnotherFunctionOrLength() {
        assertThat(texts(inGo("send($)", "send($, nil)", "send(footer)\n\tlog()\n\tdraw(footer)\n\tsend(footer, 2)")))
                .containsExactly("\tsend(footer, nil)\n");
    }

    @Test
    void flagsFromTheSecondEditOn() {
        Following following = new Following(new Idioms(), """
                --- a.go
                package a

                func one() { use(ioutil.ReadAll(first)) }
                --- b.go
                package a

                func two() { use(ioutil.ReadAll(second)) }
                --- c.go
                package a

                func three() { use(ioutil.ReadAll(third)) }
                """);
        following.edit("a.go", "ioutil", "io").flags("");
        following.edit("b.go", "ioutil", "io").flags("c.go:3\n+ func three() { use(io.ReadAll(third)) }\n");
    }

    @Test
    void movesArguments() {
        assertThat(texts(inJava(
                        "assertEquals(\"$\", $.name());",
                        "assertThat($.name()).isEqualTo(\"$\");",
                        "assertEquals(1 + 2, sum(rows));")))
                .containsExactly("    assertThat(sum(rows)).isEqualTo(1 + 2);\n");
    }

    @Test
    void bracketsAHoleThatWouldBeTorn() {
        assertThat(texts(inPython("show(upper($))", "show($.upper())", "show(upper(first + last))")))
                .containsExactly("    show((first + last).upper())\n");
    }

    @Test
    void bracketsTheWholeWhereItBindsLessTightly() {
        assertThat(texts(inTypeScript("show(isNull($));", "show($ === null);", "show(!isNull(footer));")))
                .containsExactly("  show(!(footer === null));\n");
    }

    @Test
    void keepsTheLayoutAndCommentsOfTheMatch() {
        assertThat(texts(inTypeScript(
                        "post($, $Id);", "send($, $Id, true);", "post(\n    footer, // last\n    7,\n  );")))
                .containsExactly("  send(\n    footer, // last\n    7, true,\n");
    }

    @Test
    void givesNoTextThatLosesAComment() {
        assertThat(texts(inJava(
                        "reject($.length() == 0);", "reject($.isEmpty());", "reject(code.length() /* bytes */ == 0);")))
                .containsExactly("no text");
    }

    @Test
    void doesNotWrapTwice() {
        assertThat(texts(inTypeScript(
                        "use(load($));", "use(await load($));", "use(await load(header));\n\n  use(load(footer));")))
                .containsExactly("  use(await load(footer));\n");
    }

    @Test
    void wrapsAStatement() {
        assertThat(texts(inPython(
                        "store($)", "with lock:\n        store($)", "if ready:\n        store(\n            footer)")))
                .containsExactly("        with lock:\n            store(\n                footer)\n");
    }

    @Test
    void insertsBesideAStatementWithItsVariable() {
        Following following = inGo(
                "$ := open(1)",
                "$ := open(1)\n\tdefer $.Close()",
                "done := open(1)\n\tdefer done.Close()\n\tsize := count(2)\n\tfooter := open(1)");
        assertThat(texts(following)).containsExactly("\tdefer footer.Close()\n");
        assertThat(following.find().get(0).place().range()).isEqualTo(LineRange.gapBefore(7));
    }

    @Test
    void changesAHeadingWhateverItsBody() {
        Following following = afterTwo(
                "java",
                "class Form {\n  %s\n    run();\n  }\n}\n",
                "void $() throws Exception {",
                "void $() {",
                "void footer() throws Exception {\n    stop();");
        assertThat(texts(following)).containsExactly("  void footer() {\n");
    }

    @Test
    void turnsAFieldIntoACall() {
        assertThat(texts(inJava("run($);\n    return self;", "run($);\n    return self();", "return self;")))
                .containsExactly("    return self();\n");
    }

    @Test
    void insertsOnceBetweenTwoNeighboursThatBothAskForIt() {
        assertThat(texts(inJava(
                        "open();\n    close();\n    run($);",
                        "open();\n    flush();\n    close();\n    run($);",
                        "open();\n    close();")))
                .containsExactly("    flush();\n");
    }

    @Test
    void takesNoVariableForAMemberOfItsName() {
        assertThat(texts(inPython("show($.session)", "show($.state)", "show(session)\n\n    show(user.session)")))
                .containsExactly("    show(user.state)\n");
    }

    @Test
    void survivesAVeryLongChain() {
        String chain = "1" + "+1".repeat(900);
        assertThat(inPython("show($)", "show([" + chain + "])", "draw(footer)").find())
                .isEmpty();
    }

    @Test
    void keepsAParameterThatIsUsed() {
        assertThat(texts(inTypeScript(
                        "route((req, next) => $);",
                        "route((req) => $);",
                        "route((req, next) => next());\n\n  route((req, next) => footer);")))
                .containsExactly("  route((req) => footer);\n");
    }

    @Test
    void deletesAStatement() {
        Following following = inJava("Clock.reset();\n    run($);", "run($);", "Clock.stop();\n    Clock.reset();");
        assertThat(texts(following)).containsExactly("");
        assertThat(following.find().get(0).place().range()).isEqualTo(new LineRange(3, 4));
    }

    @Test
    void joinsAdjacentLinesAndMatchesInOneLine() {
        assertThat(texts(inPython(
                        "show(unicode($))", "show(str($))", "show(unicode(a), unicode(b))\n    show(unicode(c))")))
                .containsExactly("    show(str(a), str(b))\n    show(str(c))\n");
    }

    @Test
    void bringsNoVariableThatIsOutOfScope() {
        assertThat(texts(inGo(
                        "ctx := $\n\tsend($)", "ctx := $\n\tsend(ctx, $)", "send(header)\n\tctx := 1\n\tsend(footer)")))
                .containsExactly("\tsend(ctx, footer)\n");
    }

    @Test
    void moreMatchesDoNotCountAgainstASweep() {
        List<FollowUp> some = afterFour(checks(150)).find();
        List<FollowUp> many = afterFour(checks(400)).find();
        assertThat(many).hasSize(400).allMatch(each -> each.chance() > 0.5);
        assertThat(many.get(399).chance()).isEqualTo(some.get(149).chance()).isGreaterThan(0.7);
        assertThat(many.stream().map(FollowUp::cause).distinct()).hasSize(1);
        assertThat(many.get(0).reason()).isEqualTo("Same change as at a.java:3, b.java:3 and 2 more");
    }

    private static String checks(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> "reject(field" + index + ".length() == 0);")
                .collect(Collectors.joining("\n\n    "));
    }

    @Test
    void anUnrelatedEditChangesNothing() {
        String code = "reject(code.length() == 0);";
        List<Double> alone = inJava("reject($.length() == 0);", "reject($.isEmpty());", code).find().stream()
                .map(FollowUp::chance)
                .toList();
        assertThat(inJava("reject($.length() == 0);", "reject($.isEmpty());", code)
                        .edit("c.java", "class Form", "final class Form")
                        .find())
                .filteredOn(each -> each.place().path().equals("c.java"))
                .extracting(FollowUp::chance)
                .hasSize(1)
                .isEqualTo(alone);
    }

    @Test
    void aChoiceBetweenTwoMethodsIsLocal() {
        new Following(new Idioms(), """
                --- log.ts
                export class Log {
                  info(text: string) {}
                  debug(text: string) {}
                }
                --- cache.ts
                export function read(key: string) {
                  log.info("looking");
                  const value = find(key);
                  log.info("found");
                  return value;
                }

                export function clear() {
                  log.info("cleared");
                }
                --- main.ts
                log.info("started");
                """)
                .edit("cache.ts", "info(\"looking", "debug(\"looking")
                .edit("cache.ts", "info(\"found", "debug(\"found")
                .flags("");
    }

    @Test
    void leavesARenamedDeclarationToTheKnownLane() {
        assertThat(inPython("total = $", "amount = $", "show(total)").find()).isEmpty();
    }

    @Test
    void leavesBuiltAndCopiedFilesAlone() {
        String call = "use(fetchAll(rows));\n";
        Following following = new Following(
                        new Idioms(),
                        Stream.of("a.js", "b.js", "c.js", "c.umd.js", "dist/c.js", "vendor/d.js")
                                .map(path -> "--- " + path + "\n" + call)
                                .collect(Collectors.joining()))
                .edit("a.js", "rows", "rows, true")
                .edit("b.js", "rows", "rows, true");
        assertThat(following.find()).extracting(each -> each.place().path()).containsExactly("c.js");
    }

    @Test
    void learnsNothingFromHalfTypedCode() {
        assertThat(inJava("reject($.length() == 0);", "reject($.isEmpty(;", "reject(code.length() == 0);")
                        .find())
                .isEmpty();
    }
}
