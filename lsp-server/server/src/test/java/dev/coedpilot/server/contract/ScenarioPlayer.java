package dev.coedpilot.server.contract;

import static dev.coedpilot.server.lsp.Connection.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.testing.ShippedPack;
import dev.coedpilot.engine.testing.StubEndpoint;
import dev.coedpilot.server.PackagedServer;
import dev.coedpilot.server.cli.Run;
import dev.coedpilot.server.lsp.Connection;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Does the steps of one scenario, as a user's program would, on a copy of its release's project. */
final class ScenarioPlayer implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> DETAILS =
            Set.of("params", "cancelled", "env", "java", "stdin", "headers", "body", "replies", "awaits", "gives");

    private final Path scratch;
    private final Folder project;
    private final boolean asCommands;
    private final JsonPatterns patterns = new JsonPatterns();
    private final StubEndpoint stub = new StubEndpoint();
    private final List<Process> services = new ArrayList<>();
    private Connection server;

    /** @param asCommands whether each {@code coedpilot/*} request goes as the command of its name */
    ScenarioPlayer(Path release, Path scratch, boolean asCommands) throws IOException {
        this.scratch = scratch;
        this.asCommands = asCommands;
        project = new Folder(scratch.resolve("project"));
        copy(release.resolve("project"), project);
        project.commit();
        copy(release.resolve("files"), new Folder(scratch));
        patterns.define("project", project.root());
        patterns.define("uri", project.root().toUri().toString().replaceFirst("/$", ""));
        patterns.define("scratch", scratch);
        patterns.define("scratchUri", scratch.toUri().toString().replaceFirst("/$", ""));
        patterns.define("checkout", ShippedPack.MODELS.getParent());
        patterns.define("stub", stub.url().replaceFirst("/v1$", ""));
    }

    void play(JsonNode template) throws IOException, InterruptedException {
        JsonNode step = patterns.filled(template);
        // A misspelt key would otherwise check nothing.
        List<String> actions = step.propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> !DETAILS.contains(key))
                .toList();
        assertThat(actions).as("the actions of a step").hasSize(1);
        step.path("replies").forEach(reply -> stub.next(stubReply(reply)));
        int earlierCalls = stub.requests().size();
        Map<String, Integer> earlierMessages = new HashMap<>();
        step.path("awaits")
                .fieldNames()
                .forEachRemaining(method ->
                        earlierMessages.put(method, server.received(method).size()));

        ObjectNode outcome = JSON.createObjectNode();
        act(actions.get(0), step.get(actions.get(0)), step, outcome);

        earlierMessages.forEach(
                (method, count) -> await(method, count, step.get("awaits").get(method)));
        outcome.putArray("calls")
                .addAll(stub.requests().stream()
                        .skip(earlierCalls)
                        .map(call -> json(
                                "{path: ?, authorization: ?, body: ?}",
                                call.path(),
                                call.authorization(),
                                parsed(call.body())))
                        .toList());
        JsonNode expected = step.has("gives") ? step.get("gives") : json("{error: '<absent>'}");
        if (!patterns.matches(expected, outcome)) {
            throw new AssertionError(patterns.mismatch(expected, outcome) + "\nin the outcome " + outcome);
        }
    }

    private void act(String action, JsonNode operand, JsonNode step, ObjectNode outcome)
            throws IOException, InterruptedException {
        String text = operand.asText();
        switch (action) {
            case "write" -> operand.properties().forEach(file -> write(file.getKey(), file.getValue()));
            case "copy" ->
                project.write(
                        operand.get(1).asText(), project.bytes(operand.get(0).asText()));
            case "unzip" -> {
                try (FileSystem zip =
                        FileSystems.newFileSystem(Path.of(operand.get(0).asText()))) {
                    copy(zip.getPath("/"), new Folder(Path.of(operand.get(1).asText())));
                }
            }
            case "commit" -> project.commit();
            case "read" -> note(project.read(text), "text", outcome);
            case "run" -> note(Run.of(texts(operand)), outcome);
            case "process" -> note(Run.of(packaged(operand, step), scratch.resolve("stderr")), outcome);
            case "launcher" -> {
                ProcessBuilder command = packaged(operand, step).command(texts(operand));
                note(Run.of(command, scratch.resolve("stderr")), outcome);
            }
            case "serve" -> outcome.put("url", serve(packaged(operand, step)));
            case "http" -> exchange(text, step, outcome);
            case "lsp" -> {
                stopTheServer();
                server = new Connection(packaged(operand, step).redirectInput(ProcessBuilder.Redirect.PIPE));
            }
            case "request" -> outcome.setAll((ObjectNode) request(text, step));
            case "notify" -> server.send(text, step.get("params"));
            case "answer" -> operand.properties().forEach(each -> server.answer(each.getKey(), each.getValue()));
            case "idle" -> Thread.sleep(operand.asLong());
            case "hangUp" -> {
                server.hangUp();
                outcome.put("exit", server.exitCode());
            }
            case "ended" -> outcome.put("exit", server.exitCode());
            default -> throw new IllegalArgumentException("no action " + action);
        }
    }

    /** A list stands for several messages. */
    private void await(String method, int earlier, JsonNode wanted) {
        for (JsonNode pattern : wanted.isArray() ? wanted : List.of(wanted)) {
            server.readUntil(() -> server.received(method).stream()
                    .skip(earlier)
                    .anyMatch(params -> patterns.matches(pattern, params)));
        }
    }

    private void write(String path, JsonNode content) {
        project.write(path, content(content));
        if (content.asText().startsWith("#!")) {
            assertThat(project.root().resolve(path).toFile().setExecutable(true))
                    .isTrue();
        }
    }

    private JsonNode request(String method, JsonNode step) {
        JsonNode params = step.has("params") ? step.get("params") : json("{}");
        int id = asCommands && method.startsWith("coedpilot/")
                ? server.start(
                        "workspace/executeCommand",
                        json("{command: ?, arguments: [?]}", method.replace('/', '.'), params))
                : server.start(method, params);
        if (step.has("cancelled")) {
            server.send("$/cancelRequest", json("{id: ?}", id));
        }
        return server.response(id);
    }

    private ProcessBuilder packaged(JsonNode arguments, JsonNode step) throws IOException {
        ProcessBuilder command = PackagedServer.command(List.of(texts(step.path("java"))), texts(arguments))
                .directory(project.root().toFile())
                .redirectInput(Files.writeString(
                                scratch.resolve("stdin"), step.path("stdin").asText())
                        .toFile());
        command.environment().keySet().removeIf(name -> name.startsWith("COEDPILOT_") || name.equals("NO_COLOR"));
        step.path("env")
                .properties()
                .forEach(each ->
                        command.environment().put(each.getKey(), each.getValue().asText()));
        return command;
    }

    private String serve(ProcessBuilder command) throws IOException {
        Process service = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        services.add(service);
        String line = service.inputReader(UTF_8).readLine();
        assertThat(line).contains("http://");
        return line.replaceFirst(".*(http://\\S+).*", "$1");
    }

    private static void exchange(String line, JsonNode step, ObjectNode outcome)
            throws IOException, InterruptedException {
        String[] methodAndUrl = line.split(" ", 2);
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(methodAndUrl[1]))
                .method(methodAndUrl[0], HttpRequest.BodyPublishers.ofString(content(step.path("body"))));
        step.path("headers")
                .properties()
                .forEach(each -> request.header(each.getKey(), each.getValue().asText()));
        HttpResponse<String> response =
                HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
        note(response.body(), "text", outcome.put("status", response.statusCode()));
    }

    private static StubEndpoint.Reply stubReply(JsonNode reply) {
        if (reply.isNull()) {
            return StubEndpoint.SILENCE;
        }
        return reply.isTextual() ? StubEndpoint.saying(reply.asText()) : StubEndpoint.status(200, reply.toString());
    }

    private static void note(Run run, ObjectNode outcome) {
        outcome.put("exit", run.exitCode()).put("stderr", run.err());
        run.err().lines().forEach(outcome.putArray("stderrLines")::add);
        note(run.out(), "stdout", outcome);
    }

    private static void note(String text, String name, ObjectNode outcome) {
        outcome.put(name, text).set("json", parsed(text));
        text.lines().map(ScenarioPlayer::parsed).forEach(outcome.putArray("lines")::add);
    }

    /** What is not JSON stays text. */
    private static JsonNode parsed(String text) {
        try {
            return text.startsWith("{") ? JSON.readTree(text) : TextNode.valueOf(text);
        } catch (JsonProcessingException notJson) {
            return TextNode.valueOf(text);
        }
    }

    private static String content(JsonNode value) {
        return value.isContainerNode() ? value.toString() : value.asText();
    }

    private static String[] texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toArray(String[]::new);
    }

    private static void copy(Path from, Folder to) throws IOException {
        try (Stream<Path> all = Files.walk(from)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                to.write(from.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
    }

    private void stopTheServer() {
        if (server != null) {
            server.close();
        }
    }

    @Override
    public void close() {
        stopTheServer();
        services.forEach(service -> service.destroyForcibly().onExit().join());
        stub.close();
    }
}
