package dev.coedpilot.bench.client;

import dev.coedpilot.engine.text.RawText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.services.TextDocumentService;

/** An open file in UTF-8 with {@code \n} line ends, whose every change goes to the server. */
public final class Buffer {
    private final TextDocumentService server;
    private final Path file;
    private final Deque<Replacement> undoings = new ArrayDeque<>();
    private String text;
    private int version;
    private long lastSent;

    private record Replacement(int start, int end, String text) {}

    public Buffer(ServerProcess server, Path file) {
        this.server = server.remote().getTextDocumentService();
        this.file = file;
        try {
            text = Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.server.didOpen(
                new DidOpenTextDocumentParams(new TextDocumentItem(file.toUri().toString(), "", version, text)));
    }

    public TextDocumentIdentifier id() {
        return new TextDocumentIdentifier(file.toUri().toString());
    }

    public String text() {
        return text;
    }

    /** How many changes it has sent. */
    public int changes() {
        return version;
    }

    /** The {@link System#nanoTime} at which the last of them went out. */
    public long lastSent() {
        return lastSent;
    }

    public void replace(int start, int end, String replacement) {
        undoings.push(new Replacement(start, start + replacement.length(), text.substring(start, end)));
        send(new Replacement(start, end, replacement));
    }

    /** One change for each character. */
    public void type(int offset, String typed) {
        int caret = offset;
        for (int character : typed.codePoints().toArray()) {
            replace(caret, caret, Character.toString(character));
            caret += Character.charCount(character);
        }
    }

    public void apply(TextEdit edit) {
        replace(offset(edit.getRange().getStart()), offset(edit.getRange().getEnd()), edit.getNewText());
    }

    public void undo(int steps) {
        for (int step = 0; step < steps && !undoings.isEmpty(); step++) {
            send(undoings.pop());
        }
    }

    public void save() {
        try {
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.didSave(new DidSaveTextDocumentParams(id()));
    }

    /** Drops what was not saved. */
    public void close() {
        server.didClose(new DidCloseTextDocumentParams(id()));
    }

    private void send(Replacement change) {
        Range range = new Range(position(change.start()), position(change.end()));
        text = text.substring(0, change.start()) + change.text() + text.substring(change.end());
        version++;
        lastSent = System.nanoTime();
        server.didChange(new DidChangeTextDocumentParams(
                new VersionedTextDocumentIdentifier(id().getUri(), version),
                List.of(new TextDocumentContentChangeEvent(range, change.text()))));
    }

    private Position position(int offset) {
        String before = text.substring(0, offset);
        int line = (int) before.chars().filter(character -> character == '\n').count();
        return new Position(line, offset - before.lastIndexOf('\n') - 1);
    }

    public int offset(Position position) {
        return new RawText(text).offset(position.getLine(), position.getCharacter());
    }
}
