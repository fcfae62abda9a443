package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.lsp.Connection.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.coedpilot.engine.testing.Folder;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Plays a plain LSP client on a folder. A path with a colon is a URI. */
final class Editor {
    private final Connection server;
    private final Folder folder;
    private final Map<String, String> buffers = new HashMap<>();
    private final Map<String, Integer> versions = new HashMap<>();
    private String encoding = "utf-16";

    Editor(Connection server, Folder folder) {
        this.server = server;
        this.folder = folder;
    }

    JsonNode initialize(String capabilities, String options) {
        return initialize(json(
                "{rootUri: ?, capabilities: ?, initializationOptions: ?}", uri(""), json(capabilities), json(options)));
    }

    JsonNode initialize(JsonNode params) {
        JsonNode result = server.result("initialize", params);
        encoding = result.at("/capabilities/positionEncoding").asText();
        server.send("initialized", json("{}"));
        return result;
    }

    String uri(String path) {
        return path.contains(":") ? path : folder.root().resolve(path).toUri().toString();
    }

    String buffer(String path) {
        return buffers.get(path);
    }

    void open(String path) {
        open(path, folder.read(path));
    }

    void open(String path, String content) {
        buffers.put(path, content);
        versions.put(path, 1);
        server.send(
                "textDocument/didOpen",
                json("{textDocument: {uri: ?, languageId: 'python', version: 1, text: ?}}", uri(path), content));
    }

    void save(String path) {
        folder.write(path, buffer(path));
        server.send("textDocument/didSave", json("{textDocument: {uri: ?}}", uri(path)));
    }

    void close(String path) {
        buffers.remove(path);
        server.send("textDocument/didClose", json("{textDocument: {uri: ?}}", uri(path)));
    }

    /** Deletes the first {@code old}, then types {@code typed} there a character at a time. */
    void retype(String path, String old, String typed) {
        int offset = buffer(path).indexOf(old);
        change(path, offset, offset + old.length(), "");
        for (int index = 0; index < typed.length(); index++) {
            change(path, offset + index, offset + index, typed.substring(index, index + 1));
        }
    }

    /** Sends the whole new text, as a client with full sync does. */
    void setText(String path, String content) {
        buffers.put(path, content);
        send(path, json("{text: ?}", content));
    }

    void apply(String path, JsonNode range, String newText) {
        String old = buffer(path);
        change(path, offset(old, range.get("start"), encoding), offset(old, range.get("end"), encoding), newText);
    }

    /** Opens each file of a workspace edit, and changes it there. */
    void apply(JsonNode edit) {
        edit.path("documentChanges")
                .forEach(file -> apply(file.at("/textDocument/uri").asText(), file.get("edits")));
        edit.path("changes").properties().forEach(file -> apply(file.getKey(), file.getValue()));
    }

    private void apply(String uri, JsonNode edits) {
        String path = buffers.containsKey(uri)
                ? uri
                : folder.root().relativize(Path.of(URI.create(uri))).toString();
        if (!buffers.containsKey(path)) {
            open(path);
        }
        setText(path, applied(buffer(path), edits, encoding));
    }

    static String applied(String content, JsonNode edits) {
        return applied(content, edits, "utf-16");
    }

    /** Fails unless the edits are in order and apart. */
    static String applied(String content, JsonNode edits, String encoding) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (JsonNode edit : edits) {
            result.append(content, copied, offset(content, edit.at("/range/start"), encoding))
                    .append(edit.get("newText").asText());
            copied = offset(content, edit.at("/range/end"), encoding);
        }
        return result.append(content.substring(copied)).toString();
    }

    /** The file's diagnostics, once the latest ones meet the condition. */
    JsonNode awaitDiagnostics(String path, Predicate<JsonNode> condition) {
        server.readUntil(() -> condition.test(diagnostics(path)));
        return diagnostics(path);
    }

    JsonNode awaitFlag(String path) {
        return awaitDiagnostics(path, diagnostics -> !diagnostics.isEmpty()).get(0);
    }

    /** The file's diagnostics after a round that was asked for. */
    JsonNode flagsNow(String path) {
        server.result("coedpilot/predict", json("{}"));
        return diagnostics(path);
    }

    /** Each prior edit as its old and its new lines. */
    List<String> edits() {
        return server.result("coedpilot/edits", json("{}"))
                .get("edits")
                .valueStream()
                .map(edit -> edit.get("before").asText().strip() + " > "
                        + edit.get("after").asText().strip())
                .toList();
    }

    JsonNode codeActions(String path, JsonNode range) {
        return server.result(
                "textDocument/codeAction",
                json("{textDocument: {uri: ?}, range: ?, context: {diagnostics: []}}", uri(path), range));
    }

    JsonNode action(String path, JsonNode range, String titleStart) {
        JsonNode actions = codeActions(path, range);
        return actions.valueStream()
                .filter(action -> action.get("title").asText().startsWith(titleStart))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + titleStart + " in " + actions));
    }

    static JsonNode lines(int start, int end) {
        return json("{start: {line: ?, character: 0}, end: {line: ?, character: 0}}", start, end);
    }

    /** The latest that have been read. */
    JsonNode diagnostics(String path) {
        return server.received("textDocument/publishDiagnostics").stream()
                .filter(params -> params.get("uri").asText().equals(uri(path)))
                .map(params -> params.get("diagnostics"))
                .reduce(json("[]"), (earlier, later) -> later);
    }

    static int width(String text, String encoding) {
        return switch (encoding) {
            case "utf-8" -> text.getBytes(UTF_8).length;
            case "utf-32" -> text.codePointCount(0, text.length());
            default -> text.length();
        };
    }

    private void change(String path, int start, int end, String text) {
        String old = buffer(path);
        buffers.put(path, old.substring(0, start) + text + old.substring(end));
        send(path, json("{range: {start: ?, end: ?}, text: ?}", position(old, start), position(old, end), text));
    }

    private void send(String path, JsonNode change) {
        server.send(
                "textDocument/didChange",
                json(
                        "{textDocument: {uri: ?, version: ?}, contentChanges: [?]}",
                        uri(path),
                        versions.merge(path, 1, Integer::sum),
                        change));
    }

    private JsonNode position(String content, int offset) {
        String before = content.substring(0, offset);
        return json(
                "{line: ?, character: ?}",
                before.chars().filter(character -> character == '\n').count(),
                width(before.substring(before.lastIndexOf('\n') + 1), encoding));
    }

    private static int offset(String content, JsonNode position, String encoding) {
        int start = 0;
        for (int line = 0; line < position.get("line").asInt(); line++) {
            int end = content.indexOf('\n', start);
            start = end < 0 ? content.length() : end + 1;
        }
        int end = start;
        while (width(content.substring(start, end), encoding)
                < position.get("character").asInt()) {
            end = content.offsetByCodePoints(end, 1);
        }
        return end;
    }
}
