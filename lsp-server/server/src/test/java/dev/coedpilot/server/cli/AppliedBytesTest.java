package dev.coedpilot.server.cli;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.syntax.Languages;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/** Whatever form a file has, {@code --apply} and the documented pipeline change the bytes of the fix and no others. */
class AppliedBytesTest {
    private static final Charset SHIFT_JIS = Charset.forName("Shift_JIS");
    private static final Charset WESTERN = Charset.forName("windows-1252");
    private static final boolean HAS_MODES = File.separatorChar == '/';

    /** Those that are not the configured one have a byte order mark or are unknown. */
    private static final List<Form> FORMS = List.of(
            new Form(UTF_8, "", "plain"),
            new Form(UTF_8, "", "é 😀"),
            new Form(UTF_8, "\uFEFF", "é 😀"),
            new Form(UTF_16LE, "\uFEFF", "é 😀"),
            new Form(UTF_16BE, "\uFEFF", "é 😀"),
            new Form(SHIFT_JIS, "", "表示テスト"),
            new Form(WESTERN, "", "cœur… é"),
            new Form(WESTERN, "ï»¿", "ÿ after the mark of UTF-8"));

    private static final Dialect PYTHON = new Dialect(
            ".py", "#", "def %s:\n    return to\n", List.of("import mail", "", "def run(one):", "\treturn %s"));
    private static final Dialect SCRIPT = new Dialect(
            ".js",
            "//",
            "export function %s {\n  return to;\n}\n",
            List.of("import * as mail from './mail.js';", "", "export const run = one =>", "\t%s;"));

    private Folder folder;

    private record Form(Charset charset, String mark, String comment) {}

    private record Dialect(String extension, String comment, String declaration, List<String> caller) {}

    /** @param template its text, with {@code %s} for the call */
    private record Caller(String path, Form form, String template, String mode) {
        byte[] bytes(String call) {
            return (form.mark() + template.formatted(call)).getBytes(form.charset());
        }
    }

    @BeforeTry
    void makeAFolder() throws IOException {
        folder = new Folder(Files.createTempDirectory("applied"));
    }

    @AfterTry
    void removeIt() throws IOException {
        try (Stream<Path> files = Files.walk(folder.root())) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }

    @Property(seed = "1", tries = 12, edgeCases = EdgeCasesMode.NONE, shrinking = ShrinkingMode.OFF)
    void knownFixes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Dialect dialect = oneOf(random, List.of(PYTHON, SCRIPT));
        boolean isRename = random.nextBoolean();
        String mail = "mail" + dialect.extension();
        folder.write(mail, dialect.declaration().formatted("send(to, how)"));
        List<Caller> callers = commitCallers(random, dialect, "mail.send(one, 2)");
        folder.write(mail, dialect.declaration().formatted(isRename ? "post(to, how)" : "send(to)"));
        String fixed = isRename ? "mail.post(one, 2)" : "mail.send(one)";

        applyBothWays(
                callers,
                "--known",
                "--encoding",
                oneOf(random, List.of(UTF_8, SHIFT_JIS, WESTERN)).name());

        callers.forEach(caller ->
                assertThat(folder.bytes(caller.path())).as("%s", caller).isEqualTo(caller.bytes(fixed)));
    }

    @Property(seed = "1", tries = 1, edgeCases = EdgeCasesMode.NONE, shrinking = ShrinkingMode.OFF)
    void patternFixes(@ForAll long seed) throws IOException {
        String old = "mail.logger.warn(one)";
        String fixed = "mail.logger.warning(one)";
        List<Caller> callers = commitCallers(new Random(seed), PYTHON, old);
        List<Caller> examples = callers.subList(0, 3);
        examples.forEach(caller -> folder.write(caller.path(), caller.bytes(fixed)));

        applyBothWays(
                callers,
                "--model",
                Path.of(System.getProperty("models.directory"), "pack").toString());

        List<Caller> others = callers.subList(examples.size(), callers.size());
        assertThat(others)
                .allSatisfy(
                        caller -> assertThat(folder.bytes(caller.path())).isIn(caller.bytes(old), caller.bytes(fixed)))
                .anySatisfy(caller -> assertThat(folder.bytes(caller.path())).isEqualTo(caller.bytes(fixed)));
    }

    @Example
    void thePipelineSucceedsWhenNothingIsFlagged() {
        Shop.in(folder.root());

        Run diff = suggest(new String[] {"--known"}, "--flagged", "--format", "diff");

        assertThat(diff.bytes()).isEmpty();
        gitApply(diff);
    }

    private List<Caller> commitCallers(Random random, Dialect dialect, String call) throws IOException {
        List<Caller> callers = new ArrayList<>();
        for (Form form : Stream.concat(FORMS.stream(), FORMS.stream()).toList()) {
            Caller caller = new Caller(
                    "use" + callers.size() + dialect.extension(),
                    form,
                    template(random, dialect, form),
                    oneOf(random, List.of("rw-r--r--", "rwxr-xr-x", "rw-------")));
            folder.write(caller.path(), caller.bytes(call));
            if (HAS_MODES) {
                Files.setPosixFilePermissions(
                        folder.root().resolve(caller.path()), PosixFilePermissions.fromString(caller.mode()));
            }
            callers.add(caller);
        }
        folder.commit();
        return callers;
    }

    private static String template(Random random, Dialect dialect, Form form) {
        List<String> ends = oneOf(random, List.of(List.of("\n"), List.of("\r\n"), List.of("\n", "\r\n", "\r")));
        String indent = oneOf(random, List.of("\t", "    "));
        List<String> tails = List.of("", " \t", "  " + dialect.comment() + " " + form.comment());
        String text = dialect.caller().stream()
                .map(line -> line.replace("\t", indent) + oneOf(random, tails) + oneOf(random, ends))
                .collect(Collectors.joining());
        return random.nextBoolean() ? text : text.stripTrailing();
    }

    /** It ends with what git has made of the diff, which must be what {@code --apply} had written. */
    private void applyBothWays(List<Caller> callers, String... options) throws IOException {
        folder.git("add", "-A");
        Run diff = suggest(options, "--flagged", "--format", "diff");
        suggest(options, "--apply");
        Map<String, byte[]> applied = new HashMap<>();
        for (Caller caller : callers) {
            applied.put(caller.path(), folder.bytes(caller.path()));
            if (HAS_MODES) {
                assertThat(Files.getPosixFilePermissions(folder.root().resolve(caller.path())))
                        .isEqualTo(PosixFilePermissions.fromString(caller.mode()));
            }
            Text text = Text.of(
                    new String(folder.bytes(caller.path()), caller.form().charset())
                            .substring(caller.form().mark().length()));
            assertThat(Languages.sources()
                            .parse(caller.path(), text)
                            .orElseThrow()
                            .errors())
                    .isEmpty();
        }
        assertThat(folder.git("status", "--porcelain")).doesNotContain("??");
        folder.git("checkout", "--", ".");
        gitApply(diff);
        applied.forEach((path, bytes) -> assertThat(folder.bytes(path)).as(path).isEqualTo(bytes));
    }

    private void gitApply(Run diff) {
        folder.write(".git/patch", diff.bytes()).git("apply", "--allow-empty", ".git/patch");
    }

    private Run suggest(String[] options, String... more) {
        Run run = Run.of(Stream.of(new String[] {"suggest", folder.root().toString()}, options, more)
                .flatMap(Stream::of)
                .toArray(String[]::new));
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run;
    }

    private static <T> T oneOf(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
