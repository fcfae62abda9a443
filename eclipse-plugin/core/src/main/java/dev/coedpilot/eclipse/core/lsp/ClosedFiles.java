package dev.coedpilot.eclipse.core.lsp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.eclipse.core.model.Lines;
import dev.coedpilot.eclipse.core.model.Refusal;
import dev.coedpilot.eclipse.core.model.SourceFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.lsp4j.TextEdit;

/** An edit of a file that the server read from disk has no version. These checks stand in for one. */
final class ClosedFiles {
    private ClosedFiles() {}

    /**
     * Eclipse's text of the file. Throws a {@link Refusal} unless a server that was asked at that time had it too.
     *
     * @param diff that of the fix which has the edits
     */
    static String textAsRead(
            SourceFile file, List<TextEdit> edits, String diff, Instant askedAt, IProgressMonitor monitor) {
        if (file.resource().isEmpty()) {
            throw Refusal.outsideTheWorkspace(file);
        }
        if (!Files.isRegularFile(file.path())) {
            throw new Refusal(file.name() + " no longer exists, so nothing was applied.");
        }
        try {
            file.refresh(monitor);
            String text = file.read();
            byte[] bytes = Files.readAllBytes(file.path());
            // Last, so that it vouches for what was just read.
            if (!Files.getLastModifiedTime(file.path()).toInstant().isBefore(askedAt)) {
                throw Refusal.changed(file);
            }
            if (!isReadAlike(bytes, text, edits, diff)) {
                throw new Refusal(file.name() + " was read in another encoding than its own, " + file.charset()
                        + ", so nothing was applied. Open it first, or set its encoding in its properties.");
            }
            return text;
        } catch (IOException | CoreException | IllegalArgumentException e) {
            throw new Refusal("Cannot read " + file.name() + ": " + e.getMessage(), e);
        }
    }

    /** Whether the server has the same text, if the file is in UTF-8 or marked UTF-16. Else the diff must tell. */
    private static boolean isReadAlike(byte[] bytes, String text, List<TextEdit> edits, String diff) {
        String raw = new String(bytes, ISO_8859_1);
        Charset charset = raw.startsWith("\u00FF\u00FE") || raw.startsWith("\u00FE\u00FF") ? UTF_16 : UTF_8;
        try {
            String decoded = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return decoded.replaceFirst("^\uFEFF", "").equals(text);
        } catch (CharacterCodingException otherEncoding) {
            return countsAlike(text, edits, diff);
        }
    }

    /**
     * The server may have taken another charset than the file's own, and so more or fewer bytes for a character. Before
     * each column that it names, it must have seen what Eclipse sees.
     */
    private static boolean countsAlike(String text, List<TextEdit> edits, String diff) {
        Lines lines = new Lines(text);
        List<String> seen = diff.lines()
                .filter(line -> line.startsWith("-") || line.startsWith(" "))
                .map(line -> shape(line.substring(1)))
                .toList();
        return edits.stream()
                .flatMap(edit ->
                        Stream.of(edit.getRange().getStart(), edit.getRange().getEnd()))
                .map(end ->
                        text.substring(lines.offset(end.getLine(), 0), lines.offset(end.getLine(), end.getCharacter())))
                .filter(before -> !shape(before).equals(before))
                .allMatch(before -> seen.stream().anyMatch(line -> line.startsWith(shape(before))));
    }

    /** A diff spells out the control characters, for which Latin-1 takes some letters of other charsets. */
    private static String shape(String text) {
        return text.replaceAll("\\P{ASCII}|<U\\+00[89]\\p{XDigit}>", "?");
    }
}
