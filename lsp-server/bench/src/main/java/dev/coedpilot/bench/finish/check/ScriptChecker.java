package dev.coedpilot.bench.finish.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.jgit.util.FileUtils;

/** One of the programs in the resources' {@code checkers}, which answer each line of JSON with one. */
public final class ScriptChecker implements Checker {
    private final Gson json = new Gson();
    private final String script;
    private final BufferedReader answers;
    private final Writer requests;
    private final Set<String> paths;

    /** @param name empty to ask for errors */
    private record Request(Map<String, String> written, Set<String> deleted, Set<String> paths, String name) {}

    private record Answer(Set<String> paths, List<Problem> errors, List<Binding> bindings) {}

    /** go/types on the module in a folder, with its tests. */
    public static ScriptChecker go(Path root) throws IOException {
        return new ScriptChecker(root, List.of("go", "run"), "checker.go", List.of());
    }

    /** The {@code typescript} that is installed in a folder. */
    public static ScriptChecker typeScript(Path root, Path tsconfig) throws IOException {
        return new ScriptChecker(root, List.of("node"), "checker.cjs", List.of(tsconfig.toString()));
    }

    private ScriptChecker(Path root, List<String> runner, String script, List<String> arguments) throws IOException {
        this.script = script;
        Path folder = Files.createTempDirectory("coedpilot-checker");
        try (InputStream source = ScriptChecker.class.getResourceAsStream("/checkers/" + script)) {
            Files.copy(Objects.requireNonNull(source), folder.resolve(script));
        }
        List<String> command = new ArrayList<>(runner);
        command.add(folder.resolve(script).toString());
        command.addAll(arguments);
        try {
            Process process = new ProcessBuilder(command)
                    .directory(root.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            answers = process.inputReader(UTF_8);
            requests = process.outputWriter(UTF_8);
            paths = answer().paths();
        } catch (IOException e) {
            throw new BadInputException("cannot run " + runner.get(0) + ": " + e.getMessage(), e);
        } finally {
            FileUtils.delete(folder.toFile(), FileUtils.RECURSIVE);
        }
    }

    @Override
    public Set<String> paths() {
        return paths;
    }

    @Override
    public List<Problem> errors(Overlay state, Set<String> paths) {
        return ask(state, paths, "").errors();
    }

    @Override
    public List<Binding> bindings(Overlay state, Set<String> paths, String name) {
        return ask(state, paths, name).bindings();
    }

    private Answer ask(Overlay state, Set<String> paths, String name) {
        Map<String, String> written = new TreeMap<>();
        state.written().forEach((path, text) -> written.put(path, text.content()));
        try {
            requests.write(json.toJson(new Request(written, state.deleted(), paths, name)) + "\n");
            requests.flush();
            return answer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Answer answer() throws IOException {
        String line = answers.readLine();
        if (line == null) {
            throw new BadInputException(script + " ended without an answer; its own message is above");
        }
        return json.fromJson(line, Answer.class);
    }

    /** The program ends with its input. */
    @Override
    public void close() throws IOException {
        requests.close();
        answers.close();
    }
}
