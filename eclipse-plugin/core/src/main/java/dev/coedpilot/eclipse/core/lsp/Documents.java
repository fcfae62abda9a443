package dev.coedpilot.eclipse.core.lsp;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.eclipse.core.model.Loan;
import dev.coedpilot.eclipse.core.model.Refusal;
import dev.coedpilot.eclipse.core.model.Replacement;
import dev.coedpilot.eclipse.core.model.SourceFile;
import dev.coedpilot.protocol.CoedpilotServer;
import dev.coedpilot.protocol.OriginParams;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/** Keeps the server's texts equal to Eclipse's buffers. */
final class Documents {
    /** A formatter or a refactoring makes many changes in a row, of which only the sum means something. */
    private static final Duration PAUSE = Duration.ofMillis(25);

    private final Map<ITextFileBuffer, Mirror> mirrors = new LinkedHashMap<>();

    /** Through nested projects or links a file can have several buffers. The server sees the one changed last. */
    private final Map<Path, Mirror> shown = new LinkedHashMap<>();

    private final Runnable flushAfterPause;
    private final Runnable onSent;
    private @Nullable CoedpilotServer server;
    private @Nullable Origin declared;
    private @Nullable Unsent unsent;
    private long revision;
    private int lastVersion;

    private record Unsent(Mirror mirror, Origin origin) {}

    Documents(ClientThread thread, Runnable onSent) {
        this.onSent = onSent;
        flushAfterPause = thread.afterPause(PAUSE, this::flush);
    }

    void connect(CoedpilotServer started) {
        server = started;
        declared = null;
        shown.values().forEach(this::open);
    }

    void disconnect() {
        server = null;
        revision++;
    }

    void opened(ITextFileBuffer buffer, SourceFile file, String text) {
        Mirror mirror = new Mirror(file, text, () -> ++lastVersion);
        mirrors.put(buffer, mirror);
        if (!shown.containsKey(file.path())) {
            show(mirror);
        }
    }

    void changed(ITextFileBuffer buffer, Replacement change, Origin origin) {
        Mirror mirror = requireNonNull(mirrors.get(buffer));
        Unsent next = new Unsent(mirror, origin);
        if (!next.equals(unsent)) {
            show(mirror);
        }
        mirror.replace(change);
        unsent = next;
        revision++;
        flushAfterPause.run();
    }

    void saved(ITextFileBuffer buffer) {
        flush();
        Mirror mirror = requireNonNull(mirrors.get(buffer));
        mirror.noteSaved();
        tell(service -> service.didSave(new DidSaveTextDocumentParams(mirror.id())));
    }

    void closed(ITextFileBuffer buffer) {
        flush();
        Mirror mirror = requireNonNull(mirrors.remove(buffer));
        Path path = mirror.file().path();
        if (shown.remove(path, mirror)) {
            tell(service -> service.didClose(new DidCloseTextDocumentParams(mirror.id())));
            mirrors.values().stream()
                    .filter(other -> other.file().path().equals(path))
                    .findFirst()
                    .ifPresent(this::show);
        }
    }

    /** Makes sure that the server has this buffer's text for its file. */
    Mirror show(Loan loan) {
        Mirror mirror = mirrors.get(loan.buffer());
        if (mirror == null) {
            throw new Refusal(loan.file().name() + " is too large for CoEdPilot.");
        }
        show(mirror);
        return mirror;
    }

    Optional<Mirror> shownAt(Path path) {
        return Optional.ofNullable(shown.get(path));
    }

    /** Throws a {@link Refusal} unless the file is open, and still at that version. */
    String textAt(SourceFile file, int version) {
        flush();
        return shownAt(file.path())
                .filter(mirror -> mirror.file().equals(file))
                .flatMap(mirror -> mirror.textAt(version))
                .orElseThrow(() -> Refusal.changed(file));
    }

    SourceFile fileAt(Path path) {
        return shownAt(path).map(Mirror::file).orElseGet(() -> SourceFile.at(path));
    }

    /** It counts up whenever a position in an answer of the server could go out of date. */
    long revision() {
        return revision;
    }

    void flush() {
        Unsent change = unsent;
        unsent = null;
        if (change != null) {
            send(change.mirror(), change.origin());
        }
    }

    private void show(Mirror mirror) {
        flush();
        Mirror other = shown.put(mirror.file().path(), mirror);
        if (!mirror.equals(other)) {
            if (other != null) {
                tell(service -> service.didClose(new DidCloseTextDocumentParams(other.id())));
            }
            open(mirror);
        }
    }

    private void open(Mirror mirror) {
        tell(service -> service.didOpen(mirror.opening()));
        send(mirror, Origin.USER);
    }

    private void send(Mirror mirror, Origin origin) {
        CoedpilotServer running = server;
        if (running != null) {
            mirror.takeChange().ifPresent(change -> {
                if (!origin.equals(declared)) {
                    running.origin(new OriginParams(origin.kind()));
                    declared = origin;
                }
                tell(service -> service.didChange(change));
            });
        }
    }

    private void tell(Consumer<TextDocumentService> message) {
        if (server != null) {
            message.accept(server.getTextDocumentService());
            revision++;
            onSent.run();
        }
    }
}
