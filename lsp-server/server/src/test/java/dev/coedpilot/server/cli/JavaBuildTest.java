package dev.coedpilot.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Renamed files, and the real compiler as the user's build. */
class JavaBuildTest {
    private static final String MAILER = """
            public class Mailer {
                static void send(String to) {}
            }
            """;
    private static final String TILL = """
            class Till {
                void pay(boolean strict) {
                    Mailer.send("a");
                }

                void refund() {
                    Mailer.send("b");
                }
            }
            """;

    @TempDir
    Path root;

    private Folder folder;
    private Shop shop;

    @BeforeEach
    void commitTwoClasses() {
        folder = new Folder(root)
                .write("Mailer.java", MAILER)
                .write("Till.java", TILL)
                .commit();
        shop = new Shop(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"apply", "diff", "interactive"})
    void aPublicClassTakesItsFileAlong(String way) {
        String renamed = MAILER.replace("Mailer", "Post");
        folder.write("Mailer.java", renamed);

        switch (way) {
            case "apply" -> assertThat(shop.suggest("--apply").err()).contains("Renamed Mailer.java to Post.java.");
            case "diff" ->
                folder.write(".git/patch", shop.suggest("--format", "diff").bytes())
                        .git("apply", ".git/patch");
            default -> shop.interact("a\n");
        }

        assertThat(root.resolve("Mailer.java")).doesNotExist();
        assertThat(folder.read("Post.java")).isEqualTo(renamed);
        assertThat(folder.read("Till.java")).isEqualTo(TILL.replace("Mailer", "Post"));
        assertThat(shop.suggest("--check").exitCode()).isZero();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The command is for a POSIX shell")
    void aValueThatDoesNotCompileIsTakenBack(@TempDir Path classes) {
        folder.write("Mailer.java", MAILER.replace("String to", "String to, boolean strict"));
        String javac = "'%s' -J-Duser.language=en -d '%s' *.java"
                .formatted(Path.of(System.getProperty("java.home"), "bin", "javac"), classes);

        Run run = shop.suggest("--apply", "--value", "strict=42", "--verify", javac);

        assertThat(run.err())
                .contains("Took back the fix at Till.java:7 (Till.java:7: incompatible types", "Applied 1 ");
        assertThat(folder.read("Till.java")).isEqualTo(TILL.replace("\"a\"", "\"a\", strict"));
    }
}
