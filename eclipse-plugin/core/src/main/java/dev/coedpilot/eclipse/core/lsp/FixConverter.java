package dev.coedpilot.eclipse.core.lsp;

import static java.util.Objects.requireNonNullElse;

import dev.coedpilot.eclipse.core.model.FileEdit;
import dev.coedpilot.eclipse.core.model.Fix;
import dev.coedpilot.eclipse.core.model.Lines;
import dev.coedpilot.eclipse.core.model.Preview;
import dev.coedpilot.eclipse.core.model.Refusal;
import dev.coedpilot.eclipse.core.model.Replacement;
import dev.coedpilot.eclipse.core.model.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/**
 * Turns the server's fixes into the client's, in the job that asked for them. Each file's edit is tied to the text that
 * it was written for, and a {@link Refusal} says why that cannot be done.
 *
 * @param file the one that was asked about
 * @param text that file's at the request
 * @param askedAt no later than the request
 */
record FixConverter(BlockingCalls calls, SourceFile file, String text, Instant askedAt, IProgressMonitor monitor) {
    List<Fix> convert(List<dev.coedpilot.protocol.Fix> fixes) {
        return fixes.stream().map(this::convert).toList();
    }

    private Fix convert(dev.coedpilot.protocol.Fix fix) {
        List<Either<TextDocumentEdit, ResourceOperation>> entries =
                requireNonNullElse(fix.edit().getDocumentChanges(), List.of());
        Map<Path, FileEdit> edits = new LinkedHashMap<>();
        for (Either<TextDocumentEdit, ResourceOperation> entry : entries) {
            if (entry.isRight()) {
                throw new Refusal(
                        "The fix would create, rename or delete a file, which this plugin cannot do, so nothing was applied.");
            }
            FileEdit edit = convert(entry.getLeft(), fix.diff());
            if (edits.put(realPath(edit.file()), edit) != null) {
                // The second could be meant for the text before the first or after it.
                throw new Refusal("The fix names " + edit.file().name() + " twice, so nothing was applied.");
            }
        }
        edits.values().removeIf(edit -> edit.replacements().isEmpty());
        if (edits.isEmpty()) {
            throw new Refusal("The fix has no edits.");
        }
        FileEdit own = requireNonNullElse(edits.remove(realPath(file)), new FileEdit(file, text, List.of()));
        return new Fix(new Preview(fix.title(), fix.diff()), fix.confidence(), own, List.copyOf(edits.values()));
    }

    private FileEdit convert(TextDocumentEdit entry, String diff) {
        String uri = entry.getTextDocument().getUri();
        if (!uri.startsWith("file:")) {
            throw new Refusal(uri + " is not a local file, so nothing was applied.");
        }
        Integer version = entry.getTextDocument().getVersion();
        SourceFile edited = calls.onClientThread(() -> calls.documents().fileAt(Uris.pathOf(uri)), monitor);
        String base = version == null
                ? ClosedFiles.textAsRead(edited, entry.getEdits(), diff, askedAt, monitor)
                : calls.onClientThread(() -> calls.documents().textAt(edited, version), monitor);
        return new FileEdit(edited, base, replacements(entry.getEdits(), edited, new Lines(base)));
    }

    private static List<Replacement> replacements(List<TextEdit> edits, SourceFile edited, Lines base) {
        ToIntFunction<Position> offset = position -> base.offset(position.getLine(), position.getCharacter());
        List<TextEdit> sorted = new ArrayList<>(edits);
        sorted.sort(Comparator.comparingInt(
                edit -> offset.applyAsInt(edit.getRange().getStart())));
        List<Replacement> replacements = new ArrayList<>();
        int reached = 0;
        for (TextEdit edit : sorted) {
            int start = offset.applyAsInt(edit.getRange().getStart());
            int end = offset.applyAsInt(edit.getRange().getEnd());
            if (start < reached || end < start) {
                throw new Refusal("The fix's edits of " + edited.name() + " overlap, so nothing was applied.");
            }
            replacements.add(new Replacement(start, end - start, edit.getNewText()));
            reached = end;
        }
        return List.copyOf(replacements);
    }

    private static Path realPath(SourceFile file) {
        try {
            return file.path().toRealPath();
        } catch (IOException onlyInAnEditor) {
            return file.path();
        }
    }
}
