package dev.coedpilot.server.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.symbols.rules.CompilerError;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.ProjectFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the tools print for one small file with a misspelt call, a missing argument and a warning. */
class ErrorReaderTest {
    private static final String NO_SYMBOL = "cannot find symbol | symbol: method fetchBook(String)";

    @Test
    void javac() {
        assertThat(read("""
                        src/main/java/shop/Till.java:7: error: cannot find symbol
                                fetchBook("a");
                                ^
                          symbol:   method fetchBook(String)
                          location: class Till
                        src/main/java/shop/Till.java:8: error: method send in class Till cannot be applied to given types;
                                send("b");
                                ^
                          required: String,boolean
                          found:    String
                        src/main/java/shop/Till.java:9: warning: [removal] Integer(int) in Integer has been deprecated
                                new Integer(1);
                                ^
                        2 errors
                        """))
                .containsExactly(
                        "src/main/java/shop/Till.java 7 " + NO_SYMBOL,
                        "src/main/java/shop/Till.java 8 method send in class Till cannot be applied to given types;"
                                + " | required: String,boolean | found: String");
    }

    @Test
    void mavenPrintsEachTwiceAndInColour() {
        assertThat(read("""
                        [WARNING] /my shop/Till.java:[9,9] Integer(int) in java.lang.Integer has been deprecated
                        [ERROR] COMPILATION ERROR :
                        [\033[1;31mERROR\033[m] /my shop/Till.java:[7,9] cannot find symbol
                          symbol:   method fetchBook(String)
                          location: class shop.Till
                        [INFO] 1 error
                        [ERROR] Failed to execute goal org.apache.maven.plugins:maven-compiler-plugin:3.14.1:compile
                        [ERROR] /my shop/Till.java:[7,9] cannot find symbol
                        [ERROR]   symbol:   method fetchBook(String)
                        [ERROR]   location: class shop.Till
                        [ERROR] -> [Help 1]
                        """)).containsExactly("/my shop/Till.java 7 " + NO_SYMBOL);
    }

    @Test
    void gradleRepeatsJavacDeeper() {
        assertThat(read("""
                        > Task :compileJava FAILED
                        C:\\shop\\Till.java:7: error: cannot find symbol
                                fetchBook("a");
                                ^
                          symbol:   method fetchBook(String)
                        1 error
                        w: file:///shop/Cart.kt:2:9 Variable 'a' is never used
                        e: file:///shop/Cart.kt:3:5 Unresolved reference: fetchBook

                        > Compilation failed; see the compiler output below.
                          C:\\shop\\Till.java:7: error: cannot find symbol
                                  fetchBook("a");
                                  ^
                            symbol:   method fetchBook(String)
                          1 error
                        """))
                .containsExactly(
                        "C:\\shop\\Till.java 7 " + NO_SYMBOL, "file:///shop/Cart.kt 3 Unresolved reference: fetchBook");
    }

    @Test
    void go() {
        assertThat(read("""
                        # shop/cart
                        cart/till.go:7:7: not enough arguments in call to send
                        \thave (string)
                        \twant (string, bool)
                        vet: cart/till.go:6:2: undefined: fetchBook
                            till_test.go:12: a test's log
                        """))
                .containsExactly(
                        "cart/till.go 7 not enough arguments in call to send | have (string) | want (string, bool)",
                        "cart/till.go 6 undefined: fetchBook");
    }

    @Test
    void tscInBothForms() {
        assertThat(read("""
                        till.ts(4,6): error TS2345: Argument of type '{ name: number; }' is not assignable.
                          Types of property 'name' are incompatible.
                        app/(shop)/till.ts(2,1): error TS2304: Cannot find name 'fetchBook'.
                        \033[96mtill.ts\033[0m:\033[93m5\033[0m:\033[93m1\033[0m - \033[91merror\033[0m\033[90m \
                        TS2554: \033[0mExpected 2 arguments, but got 1.

                        \033[7m5\033[0m send(to);
                        \033[7m \033[0m \033[91m~~~~\033[0m

                          \033[96mtill.ts\033[0m:\033[93m1\033[0m:\033[93m37\033[0m
                            An argument for 'strict' was not provided.
                        """))
                .containsExactly(
                        "till.ts 4 TS2345: Argument of type '{ name: number; }' is not assignable."
                                + " | Types of property 'name' are incompatible.",
                        "app/(shop)/till.ts 2 TS2304: Cannot find name 'fetchBook'.",
                        "till.ts 5 TS2554: Expected 2 arguments, but got 1.");
    }

    @Test
    void mypy() {
        assertThat(read("""
                        till.py:5: error: Missing positional argument "strict" in call to "send"  [call-arg]
                        till.py:1: note: "send" defined here
                        till.py:4:1: error: Name "fetch_book" is not defined  [name-defined]
                            fetch_book("a")
                            ^~~~~~~~~~
                        Found 2 errors in 1 file (checked 1 source file)
                        """))
                .containsExactly(
                        "till.py 5 Missing positional argument \"strict\" in call to \"send\"  [call-arg]",
                        "till.py 4 Name \"fetch_book\" is not defined  [name-defined]");
    }

    @Test
    void pyright() {
        assertThat(read("""
                        /shop/till.py
                          /shop/till.py:6:6 - error: Argument of type "Literal[1]" cannot be assigned to parameter "to"
                          \u00A0\u00A0"Literal[1]" is not assignable to "str" (reportArgumentType)
                          /shop/till.py:8:1 - warning: Expression value is unused (reportUnusedExpression)
                        1 error, 1 warning, 0 informations
                        """))
                .containsExactly(
                        "/shop/till.py 6 Argument of type \"Literal[1]\" cannot be assigned to parameter \"to\""
                                + " | \"Literal[1]\" is not assignable to \"str\" (reportArgumentType)");
    }

    @Test
    void cargoInBothForms() {
        assertThat(read("""
                        warning: unused import: `std::fmt`
                         --> src/main.rs:1:5
                          |
                        error[E0061]: this function takes 2 arguments but 1 argument was supplied
                         --> src/main.rs:5:5
                          |
                        5 |     send("b");
                          |     ^^^^----- argument #2 of type `bool` is missing
                          |
                        note: function defined here
                         --> src/main.rs:2:4
                        src/main.rs:1:5: warning: unused import: `std::fmt`
                        src/main.rs:4:5: error[E0425]: cannot find function `fetch_book` in this scope
                        error: could not compile `shop` (bin "shop") due to 2 previous errors; 1 warning emitted
                        """))
                .containsExactly(
                        "src/main.rs 5 this function takes 2 arguments but 1 argument was supplied",
                        "src/main.rs 4 cannot find function `fetch_book` in this scope");
    }

    @Test
    void anErrorOfTheWholeFileStandsOnItsFirstLine() {
        assertThat(read("till.py:0: error: Duplicate module")).containsExactly("till.py 1 Duplicate module");
    }

    /** To try each way of sharing the slashes between the scheme and the path is quadratic work. */
    @Test
    void aRunOfSlashesIsReadOnce() {
        assertThat(read(("e: file:" + "/".repeat(1990) + "\n").repeat(2000) + "e: file:///a/Till.kt:3:1 no"))
                .containsExactly("file:///a/Till.kt 3 no");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            make            | ROOT/web app/src/till.ts       | web app/src/till.ts
            make            | file://ROOT/web%20app/src/till.ts | web app/src/till.ts
            make            | src/till.ts                    | web app/src/till.ts
            make            | ./main.go                      | main.go
            cd api && make  | ./main.go                      | api/main.go
            make            | cart\\cart.go                  | api/cart/cart.go
            make            | util.go                        | util.go
            make            | /elsewhere/cart/cart.go        | /elsewhere/cart/cart.go
            """)
    void pathsAreAbsoluteOrStartAtAModule(String command, String printed, String found, @TempDir Path root) {
        Stream.of("web app/src/till.ts", "main.go", "api/main.go", "api/cart/cart.go", "a/util.go", "b/util.go")
                .forEach(path -> new Folder(root).write(path, "code\n"));

        assertThat(ErrorPaths.within(
                        new ProjectFolder(root).scan(Cancellation.NEVER),
                        new BuildCommand(command, root, Duration.ZERO),
                        List.of(new CompilerError(printed.replace("ROOT", root.toString()), 0, ""))))
                .extracting(CompilerError::path)
                .containsExactly(found);
    }

    private static List<String> read(String output) {
        return ErrorReader.read(ErrorReader.plainLines(output)).stream()
                .map(error -> error.path() + " " + (error.line() + 1) + " "
                        + error.message().replace("\n", " | "))
                .toList();
    }
}
