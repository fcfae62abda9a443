package dev.coedpilot.syntax.follow;

import static dev.coedpilot.syntax.follow.NameFollowing.project;
import static dev.coedpilot.syntax.follow.NameFollowing.shown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.syntax.testing.Fixture;
import dev.coedpilot.syntax.testing.Following;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeclarationsAndUsesTest {
    private static final String JAVA = """
            --- Meter.java
            class Meter {
                private int count;
                private int step;

                Meter(int count) {
                    this.count = count;
                }

                int next() {
                    return count + step + clamp(86400);
                }

                /** Keeps it small. */
                private int clamp(int value) {
                    return Math.min(value, 9);
                }

                int twice(int base) {
                    int doubled = base * 2;
                    System.out.println(base);
                    return doubled;
                }
            }
            """;

    private static final String PYTHON = """
            --- mail.py
            class Mailer:
                def __init__(self, host):
                    print("connecting")
                    self.host = host
                    self.sent = 0

                def send(self, body):
                    self.sent += 1
                    return post(self.host, body)


            def post(host, body):
                print("posting")
                return host + body


            def _banner():
                return "hello"


            def greet():
                print("greeting")
                return _banner()
            """;

    private static final String GO = """
            --- pool.go
            package pool

            type Pool struct {
            \tsize int
            \tname string
            }

            func (p *Pool) Grow() {
            \tp.size++
            }

            func spare() int { return 2 }
            --- make.go
            package pool

            func New() *Pool {
            \treturn &Pool{size: spare()}
            }
            """;

    private static final String TYPESCRIPT = """
            --- wait.ts
            export interface Options {
              delay: number;
              label: string;
            }

            export function wait(options: Options) {
              const title = options.label;
              console.log(title.trim().toLowerCase());
              return setTimeout(() => {}, options.delay);
            }
            """;

    @Test
    void findsTheHeaderAndTheFieldsForAJavaVariable() {
        Following edited = project(JAVA).edit("Meter.java", "this.count = count;", "this.count = count + offset;");

        assertThat(shown(edited, "missing-declaration")).contains("Meter.java:^4", "Meter.java:5");
    }

    @Test
    void putsAJavaMethodAfterItsCaller() {
        Following edited = project(JAVA).edit("Meter.java", "count + step", "count + step + drift()");

        assertThat(shown(edited, "missing-declaration")).contains("Meter.java:^12");
    }

    @Test
    void takesNoLibraryMemberForMissing() {
        Following edited =
                project(JAVA).edit("Meter.java", "Math.min(value, 9)", "Math.floorMod(value, \"a\".length())");

        assertThat(shown(edited, "missing-declaration")).isEmpty();
    }

    @Test
    void findsWhereAPythonAttributeIsSet() {
        Following edited =
                project(PYTHON).edit("mail.py", "post(self.host, body)", "post(self.host, body + self.footer)");

        assertThat(shown(edited, "missing-declaration")).containsExactly("mail.py:^6");
    }

    @Test
    void findsTheFunctionThatLacksAKeyword() {
        Following edited = project(PYTHON).edit("mail.py", "post(self.host, body)", "post(self.host, body, retries=2)");

        assertThat(shown(edited, "missing-declaration")).containsExactly("mail.py:12");
    }

    @Test
    void findsTheStructThatLacksAKey() {
        Following edited = project(GO).edit("make.go", "spare()}", "spare(), eager: true, name: \"a\"}");

        assertThat(shown(edited, "missing-declaration")).containsExactly("pool.go:^6");
    }

    @Test
    void findsTheInterfaceThatLacksAnOption() {
        Following edited = project(TYPESCRIPT).edit("wait.ts", "options.delay)", "options.delay + options.jitter)");

        assertThat(shown(edited, "missing-declaration")).contains("wait.ts:^4");
    }

    @Test
    void writesANewConstantForItsValue() {
        Following edited = project(JAVA)
                .edit("Meter.java", "class Meter {\n", "class Meter {\n    static final int DAY = 86400;\n");

        assertThat(shown(edited, "missing-use"))
                .containsExactly("Meter.java:11 [        return count + step + clamp(DAY);]");
    }

    @Test
    void storesANewParameterBesideItsNeighbour() {
        Following edited = project(PYTHON).edit("mail.py", "(self, host):", "(self, host, port):");

        assertThat(shown(edited, "missing-use")).containsExactly("mail.py:^5");
    }

    @Test
    void findsCallsThatLackANewOption() {
        Following edited = project(PYTHON).edit("mail.py", "def post(host, body):", "def post(host, body, retries=2):");

        assertThat(shown(edited, "missing-use")).contains("mail.py:9");
    }

    @Test
    void findsTheCodeThatAHelperRepeats() {
        Following edited = project(TYPESCRIPT)
                .edit(
                        "wait.ts",
                        "export function wait",
                        "function tidy(title: string) {\n  return title.trim().toLowerCase();\n}\n\nexport function wait");

        assertThat(shown(edited, "missing-use")).contains("wait.ts:12");
    }

    @Test
    void findsTheQualifiedUseOfANewImport() {
        Following edited = project("""
                --- job.py
                import os

                ROOT = "jobs"
                HOME = os.getcwd()
                """).edit("job.py", "import os\n", "import os\nfrom os import getcwd\n");

        assertThat(shown(edited, "missing-use")).contains("job.py:5");
    }

    @Test
    void deletesAPrivateMethodWithItsComment() {
        Following edited = project(JAVA).edit("Meter.java", " + clamp(86400)", "");

        assertThat(shown(edited, "unused-declaration")).containsExactly("Meter.java:13-17 []");
    }

    @Test
    void deletesALocalButNotAParameterInUse() {
        Following edited = project(JAVA)
                .edit("Meter.java", "return doubled;", "return 2;")
                .edit("Meter.java", "println(base)", "println()");

        assertThat(shown(edited, "unused-declaration")).containsExactly("Meter.java:19 []");
    }

    @Test
    void givesAnUnusedParameterNoText() {
        Following edited = project(PYTHON).edit("mail.py", "return host + body", "return host");

        assertThat(shown(edited, "unused-declaration")).containsExactly("mail.py:12");
    }

    @Test
    void deletesAPrivatePythonFunction() {
        Following edited = project(PYTHON).edit("mail.py", "return _banner()", "return 1");

        assertThat(shown(edited, "unused-declaration")).containsExactly("mail.py:17-20 []");
    }

    @Test
    void findsAnUnusedGoFunctionInAnotherFile() {
        Following edited = project(GO).edit("make.go", "spare()", "1");

        assertThat(shown(edited, "unused-declaration")).containsExactly("pool.go:12 []");
    }

    @Test
    void keepsWhatAnotherFileUses() {
        Following edited = project(GO + "--- other.go\npackage pool\n\nvar two = spare()\n")
                .edit("make.go", "spare()", "1");

        assertThat(shown(edited, "unused-declaration")).isEmpty();
    }

    @Test
    void deletesNoValueThatIsCalledFor() {
        Following edited = project(TYPESCRIPT.replace("options.label;", "String(options.label);"))
                .edit("wait.ts", "title.trim().toLowerCase()", "1");

        assertThat(shown(edited, "unused-declaration")).containsExactly("wait.ts:7");
    }

    @Test
    void takesNoDeclarationForMissingInHalfTypedCode() {
        Following edited = project(TYPESCRIPT)
                .edit(
                        "wait.ts",
                        "export function wait(options: Options) {",
                        "export function wait(options: Options { ((")
                .edit("wait.ts", "() => {}", "title");

        assertThat(shown(edited, "missing-declaration")).isEmpty();
    }

    @Test
    void deletesNothingThatMayBeRenamed() {
        Following edited = project(PYTHON).edit("mail.py", "return _banner()", "return _headline()");

        assertThat(edited.find())
                .filteredOn(found -> found.place().range().contains(16))
                .singleElement()
                .satisfies(found -> assertThat(found.options()).isEmpty());
    }

    @Test
    void findsTheListOfExportsThatLacksANewFunction() {
        Following edited = project("""
                --- shapes.py
                __all__ = [
                    "arc",
                    "box",
                    "line",
                ]


                def arc():
                    pass
                """).edit("shapes.py", "def arc", "def circle():\n    return 1\n\n\ndef arc");

        assertThat(shown(edited, "missing-use")).containsExactly("shapes.py:^4");
    }

    @ParameterizedTest
    @ValueSource(strings = {JAVA, PYTHON, GO, TYPESCRIPT})
    void staysInsideFilesThatAreCutShort(String files) {
        Fixture.files(files).forEach((path, content) -> {
            for (int end = 1; end < content.length(); end += 7) {
                String cut = content.substring(0, end) + "newName\n";
                assertThat(project(files).edit(path, content, cut).find())
                        .filteredOn(found -> found.place().path().equals(path))
                        .allSatisfy(found -> assertThat(found.place().range().end())
                                .isLessThanOrEqualTo((int) cut.lines().count()));
            }
        });
    }
}
