package dev.coedpilot.bench.finish;

import dev.coedpilot.bench.finish.cases.Checkout;
import dev.coedpilot.bench.finish.cases.Dialect;
import dev.coedpilot.bench.finish.check.Checker;
import dev.coedpilot.bench.finish.check.JavaChecker;
import dev.coedpilot.bench.finish.check.PyrightChecker;
import dev.coedpilot.bench.finish.check.ScriptChecker;
import dev.coedpilot.engine.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command line's description of how a project is compiled. */
final class CheckerOptions {
    @Option(
            names = "--language",
            description = "java, go, python or typescript; by default the one with the most files.")
    @Nullable
    Dialect dialect;

    @Option(
            names = "--within",
            paramLabel = "FOLDER",
            split = ",",
            description = "For Java and Python, compile only these folders of the project.")
    List<String> folders = List.of();

    @Option(names = "--class-path", description = "For Java, the project's libraries.")
    String classPath = "";

    @Option(
            names = "--tsconfig",
            description = "For TypeScript, the project's settings. It must have `typescript` installed.")
    Path tsconfig = Path.of("tsconfig.json");

    @Option(names = "--pyright", paramLabel = "COMMAND", description = "For Python, pyright's language server.")
    String pyright = "pyright-langserver";

    @Option(
            names = "--venv",
            paramLabel = "FOLDER",
            description = "For Python, a virtual environment with the project's libraries.")
    @Nullable
    Path environment;

    Dialect dialect(Map<String, Text> files) {
        return dialect == null ? Dialect.of(files) : dialect;
    }

    Checker start(Path root, Checkout checkout) throws IOException {
        Map<String, Text> files = new TreeMap<>(checkout.files());
        files.keySet()
                .removeIf(path -> !folders.isEmpty()
                        && folders.stream().noneMatch(folder -> Path.of(path).startsWith(folder)));
        return switch (checkout.dialect()) {
            case JAVA -> new JavaChecker(files, classPath);
            case GO -> ScriptChecker.go(root);
            case PYTHON -> new PyrightChecker(files, pyright, Optional.ofNullable(environment), checkout.sources());
            case TYPESCRIPT -> ScriptChecker.typeScript(root, tsconfig);
        };
    }
}
