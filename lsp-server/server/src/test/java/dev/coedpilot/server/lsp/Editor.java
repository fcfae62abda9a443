package dev.coedpilot.server.lsp;

import static dev.coedpilot.server.lsp.Connection.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.coedpilot.engine.testing.Folder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Plays a plain LSP client on a folder. */
final class Editor {
    private final Connection server;
    private final Folder folder;
    private final Map<String, String> buffers = new HashMap<>();
    private final Map<String, Integer> versions = new HashMap<>();

    Editor(Connection server, Folder folder) {
        this.server = server;
        this.folder = folder;
    }

    JsonNode initialize(String capabilities, String options) {
        JsonNode result = server.result(
                "initialize",
                json(
                        "{rootUri: ?, capabilities: ?, initializationOptions: ?}",
                        uri(""),
                        json(capabilities),
                        json(options)));
        server.send("initialized", json("{}"));
        return result;
    }

    String uri(String path) {
        return folder.root().resolve(path).toUri().toString();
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

    /** Deletes the first {@code old}, then types {@code typed} there a character at a time. */
    void retype(String path, String old, String typed) {
        int offset = buffer(path).indexOf(old);
        change(path, offset, offset + old.length(), "");
        for (int index = 0; index < typed.length(); index++) {
            change(path, offset + index, offset + index, typed.substring(index, index + 1));
        }
    }

    void apply(String path, JsonNode range, String newText) {
        change(path, offset(buffer(path), range.get("start")), offset(buffer(path), range.get("end")), newText);
    }

    static String applied(String content, JsonNode edit) {
        return content.substring(0, offset(content, edit.at("/range/start")))
                + edit.get("newText").asText()
                + content.substring(offset(content, edit.at("/range/end")));
    }

    /** The file's diagnostics, once the latest ones meet the condition. */
    JsonNode awaitDiagnostics(String path, Predicate<JsonNode> condition) {
        server.readUntil(() -> condition.test(diagnostics(path)));
        return diagnostics(path);
    }

    JsonNode awaitFlag(String path) {
        return awaitDiagnostics(path, diagnostics -> !diagnostics.isEmpty()).get(0);
    }

    JsonNode codeActions(String path, JsonNode range) {
        return server.result(
                "textDocument/codeAction",
                json("{textDocument: {uri: ?}, range: ?, context: {diagnostics: []}}", uri(path), range));
    }

    static JsonNode lines(int start, int end) {
        return json("{start: {line: ?, character: 0}, end: {line: ?, character: 0}}", start, end);
    }

    private JsonNode diagnostics(String path) {
        return server.received("textDocument/publishDiagnostics").stream()
                .filter(params -> params.get("uri").asText().equals(uri(path)))
                .map(params -> params.get("diagnostics"))
                .reduce(json("[]"), (earlier, later) -> later);
    }

    private void change(String path, int start, int end, String text) {
        String old = buffer(path);
        buffers.put(path, old.substring(0, start) + text + old.substring(end));
        server.send(
                "textDocument/didChange",
                json(
                        "{textDocument: {uri: ?, version: ?}, contentChanges: [{range: {start: ?, end: ?}, text: ?}]}",
                        uri(path),
                        versions.merge(path, 1, Integer::sum),
                        position(old, start),
                        position(old, end),
                        text));
    }

    private static JsonNode position(String content, int offset) {
        String before = content.substring(0, offset);
        return json(
                "{line: ?, character: ?}",
                before.chars().filter(character -> character == '\n').count(),
                offset - before.lastIndexOf('\n') - 1);
    }

    private static int offset(String content, JsonNode position) {
        int start = 0;
        for (int line = 0; line < position.get("line").asInt(); line++) {
            int end = content.indexOf('\n', start);
            start = end < 0 ? content.length() : end + 1;
        }
        return start + position.get("character").asInt();
    }
}
