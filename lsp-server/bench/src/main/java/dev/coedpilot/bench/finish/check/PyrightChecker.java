package dev.coedpilot.bench.finish.check;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.util.FileUtils;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.json.ConcurrentMessageProcessor;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.jspecify.annotations.Nullable;

/** Pyright's language server in its standard mode, on a copy of the Python files. Its warnings count as errors. */
public final class PyrightChecker implements Checker {
    private static final int WARNING = 2;
    private static final String DIAGNOSTIC = "textDocument/diagnostic";
    private static final String DEFINITION = "textDocument/definition";

    private final Gson json = new Gson();
    private final ExecutorService reader = Executors.newCachedThreadPool();
    private final Map<String, Text> clean;
    private final String command;
    private final Sources sources;
    private final Path root;
    private final Map<String, Text> opened = new HashMap<>();
    private Map<String, Text> files = Map.of();
    private @Nullable Server server;
    private int version;

    private record Server(Process process, Endpoint endpoint) {}

    /** @param environment a virtual environment with the project's libraries */
    public PyrightChecker(Map<String, Text> files, String command, Optional<Path> environment, Sources sources)
            throws IOException {
        this.command = command;
        this.sources = sources;
        clean = new TreeMap<>(files);
        clean.keySet().removeIf(path -> !isPython(path));
        root = Files.createTempDirectory("coedpilot-pyright").toRealPath();
        Map<String, Object> settings =
                new HashMap<>(Map.of("typeCheckingMode", "standard", "extraPaths", List.of("src")));
        environment.map(Path::toAbsolutePath).ifPresent(folder -> {
            settings.put("venvPath", String.valueOf(folder.getParent()));
            settings.put("venv", String.valueOf(folder.getFileName()));
        });
        Files.writeString(root.resolve("pyrightconfig.json"), json.toJson(settings));
    }

    private static boolean isPython(String path) {
        return path.endsWith(".py") || path.endsWith(".pyi");
    }

    @Override
    public Set<String> paths() {
        return clean.keySet();
    }

    @Override
    public List<Problem> errors(Overlay state, Set<String> paths) {
        load(state);
        List<Problem> errors = new ArrayList<>();
        for (String path : paths) {
            if (files.containsKey(path)) {
                open(path);
                errors.addAll(problems(path, ask(DIAGNOSTIC, Map.of("textDocument", document(path)))));
            }
        }
        return errors;
    }

    static List<Problem> problems(String path, JsonElement report) {
        List<Problem> errors = new ArrayList<>();
        for (JsonElement item : report.getAsJsonObject().getAsJsonArray("items")) {
            JsonObject said = item.getAsJsonObject();
            if (said.get("severity").getAsInt() <= WARNING) {
                JsonObject start = start(said);
                errors.add(new Problem(
                        new Line(path, start.get("line").getAsInt()),
                        start.get("character").getAsInt(),
                        said.has("code") ? said.get("code").getAsString() : "syntax",
                        said.get("message").getAsString()));
            }
        }
        return errors;
    }

    private static JsonObject start(JsonObject located) {
        return located.getAsJsonObject("range").getAsJsonObject("start");
    }

    @Override
    public List<Binding> bindings(Overlay state, Set<String> paths, String name) {
        load(state);
        List<Binding> bindings = new ArrayList<>();
        for (String path : paths) {
            parsed(path)
                    .ifPresent(file -> file.names(name).forEach(token -> {
                        Set<String> symbols = new TreeSet<>();
                        definitions(file, token).forEach(definition -> symbols.add(idOf(definition)));
                        file.declarations().stream()
                                .filter(member -> member.nameNode().equals(token))
                                .flatMap(member -> member.owner().stream())
                                .filter(owner -> owner.kind() == Declaration.Kind.TYPE)
                                .forEach(type -> addInherited(type, name, symbols, new HashSet<>()));
                        if (!symbols.isEmpty()) {
                            int line = file.lineOf(token.start());
                            bindings.add(new Binding(
                                    new Line(path, line),
                                    token.start() - file.lineStart(line),
                                    List.copyOf(symbols),
                                    List.of()));
                        }
                    }));
        }
        return bindings;
    }

    /** The protocol has no request for what a member overrides, so this asks for each base class in turn. */
    private void addInherited(Declaration type, String name, Set<String> symbols, Set<String> seen) {
        List<Node> bases = type.nameNode()
                .parent()
                .flatMap(node -> node.child("superclasses"))
                .map(Node::parts)
                .orElse(List.of());
        for (Node base : bases) {
            List<Node> tokens = base.child("value").orElse(base).tokens();
            for (Definition definition : definitions(type.file(), tokens.get(tokens.size() - 1))) {
                if (!seen.add(definition.toString())) {
                    continue;
                }
                Optional<SourceFile> file = parsed(definition.line().path());
                for (Declaration parent : file.map(SourceFile::declarations).orElse(List.of())) {
                    if (parent.kind() == Declaration.Kind.TYPE && lineOf(parent).equals(definition.line())) {
                        parent.file().declarations().stream()
                                .filter(member -> member.name().equals(name)
                                        && member.owner().equals(Optional.of(parent)))
                                .flatMap(member -> definitions(parent.file(), member.nameNode()).stream())
                                .forEach(member -> symbols.add(idOf(member)));
                        addInherited(parent, name, symbols, seen);
                    }
                }
            }
        }
    }

    private static Line lineOf(Declaration declaration) {
        return new Line(
                declaration.file().path(),
                declaration.file().lineOf(declaration.nameNode().start()));
    }

    /** A library's file has its absolute path. */
    private record Definition(Line line, int column) {}

    private String idOf(Definition definition) {
        return files.containsKey(definition.line().path()) ? definition.toString() : Binding.LIBRARY;
    }

    private List<Definition> definitions(SourceFile file, Node token) {
        if (files.containsKey(file.path())) {
            open(file.path());
        }
        int line = file.lineOf(token.start());
        JsonElement answer = ask(
                DEFINITION,
                Map.of(
                        "textDocument", document(file.path()),
                        "position", Map.of("line", line, "character", token.start() - file.lineStart(line))));
        List<Definition> definitions = new ArrayList<>();
        if (answer.isJsonArray()) {
            for (JsonElement location : answer.getAsJsonArray()) {
                Path target =
                        Path.of(URI.create(location.getAsJsonObject().get("uri").getAsString()));
                String path = (target.startsWith(root) ? root.relativize(target) : target).toString();
                JsonObject start = start(location.getAsJsonObject());
                definitions.add(new Definition(
                        new Line(path, start.get("line").getAsInt()),
                        start.get("character").getAsInt()));
            }
        }
        return definitions;
    }

    private Optional<SourceFile> parsed(String path) {
        try {
            if (Path.of(path).isAbsolute() && Files.isRegularFile(Path.of(path))) {
                return sources.parse(path, Text.of(Files.readString(Path.of(path))));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Optional.ofNullable(files.get(path)).flatMap(text -> sources.parse(path, text));
    }

    private void load(Overlay state) {
        Map<String, Text> next = state.over(clean);
        next.keySet().removeIf(path -> !isPython(path));
        Map<String, Text> before = files;
        files = next;
        if (server != null && next.keySet().equals(before.keySet())) {
            Overlay.between(before, next).written().keySet().forEach(this::open);
            return;
        }
        // It learns of new and deleted files at a time of its own choosing, so it starts afresh.
        stop();
        try {
            for (String path : before.keySet()) {
                Files.delete(root.resolve(path));
            }
            for (Map.Entry<String, Text> file : next.entrySet()) {
                Files.createDirectories(root.resolve(file.getKey()).getParent());
                Files.writeString(root.resolve(file.getKey()), file.getValue().content());
            }
            start();
        } catch (IOException e) {
            throw new BadInputException("cannot run " + command + ": " + e.getMessage(), e);
        }
    }

    private void open(String path) {
        Text text = Objects.requireNonNull(files.get(path));
        Text before = opened.put(path, text);
        Map<String, Object> document = new HashMap<>(document(path));
        document.put("version", ++version);
        if (before == null) {
            document.putAll(Map.of("languageId", "python", "text", text.content()));
            endpoint().notify("textDocument/didOpen", Map.of("textDocument", document));
        }
        if (!text.equals(before)) {
            // Only a change makes it check the file's importers again.
            document.put("version", ++version);
            endpoint()
                    .notify(
                            "textDocument/didChange",
                            Map.of(
                                    "textDocument",
                                    document,
                                    "contentChanges",
                                    List.of(Map.of("text", text.content()))));
        }
    }

    private void start() throws IOException {
        Process process = new ProcessBuilder(command, "--stdio")
                .directory(root.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        MessageJsonHandler messages = new MessageJsonHandler(Stream.of(DIAGNOSTIC, DEFINITION)
                .collect(Collectors.toMap(
                        method -> method, method -> JsonRpcMethod.request(method, JsonElement.class, Object.class))));
        Client client = new Client();
        RemoteEndpoint remote =
                new RemoteEndpoint(new StreamMessageConsumer(process.getOutputStream(), messages), client);
        messages.setMethodProvider(remote);
        var unused = new ConcurrentMessageProcessor(
                        new StreamMessageProducer(process.getInputStream(), messages), remote)
                .beginProcessing(reader);
        server = new Server(process, remote);
        ask(
                "initialize",
                Map.of(
                        "processId", ProcessHandle.current().pid(),
                        "workspaceFolders", List.of(Map.of("uri", root.toUri().toString(), "name", "copy")),
                        "capabilities",
                                Map.of("textDocument", Map.of("diagnostic", Map.of("dynamicRegistration", true)))));
        remote.notify("initialized", Map.of());
    }

    /** Agrees to whatever the server asks, and reads none of its news. */
    private static final class Client implements Endpoint {
        @Override
        public CompletableFuture<?> request(String method, Object parameter) {
            return CompletableFuture.completedFuture(null);
        }

        @Override
        public void notify(String method, Object parameter) {}
    }

    private JsonElement ask(String method, Map<String, Object> parameters) {
        CompletableFuture<?> answer = endpoint().request(method, parameters);
        CompletableFuture.anyOf(answer, Objects.requireNonNull(server).process().onExit())
                .join();
        if (!answer.isDone()) {
            throw new BadInputException(command + " ended without an answer");
        }
        return json.toJsonTree(answer.join());
    }

    private Endpoint endpoint() {
        return Objects.requireNonNull(server).endpoint();
    }

    private Map<String, Object> document(String path) {
        return Map.of("uri", root.resolve(path).toUri().toString());
    }

    private void stop() {
        if (server != null) {
            server.endpoint().notify("exit", Map.of());
            server.process().onExit().join();
            server = null;
        }
        opened.clear();
    }

    @Override
    public void close() throws IOException {
        stop();
        reader.shutdownNow();
        FileUtils.delete(root.toFile(), FileUtils.RECURSIVE);
    }
}
