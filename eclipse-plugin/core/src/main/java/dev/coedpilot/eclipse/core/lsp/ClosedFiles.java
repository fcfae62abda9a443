package dev.coedpilot.eclipse.core.lsp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.eclipse.core.model.Refusal;
import dev.coedpilot.eclipse.core.model.SourceFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.time.Instant;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;

/** An edit of a file that the server read from disk has no version. These checks stand in for one. */
final class ClosedFiles {
    private ClosedFiles() {}

    /** Eclipse's text of the file. Throws a {@link Refusal} unless a server that was asked at that time had it too. */
    static String textAsRead(SourceFile file, Instant askedAt, IProgressMonitor monitor) {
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
            if (!isReadAlike(bytes, text)) {
                throw new Refusal(file.name() + " was read in another encoding than its own, " + file.charset()
                        + ", so nothing was applied. Open it first, or set its encoding in its properties.");
            }
            return text;
        } catch (IOException | CoreException | IllegalArgumentException e) {
            throw new Refusal("Cannot read " + file.name() + ": " + e.getMessage(), e);
        }
    }

    /** The server reads UTF-8 and marked UTF-16. In any other encoding it relies on ASCII alone. */
    private static boolean isReadAlike(byte[] bytes, String text) {
        String raw = new String(bytes, ISO_8859_1);
        Charset charset = raw.startsWith("\u00FF\u00FE") || raw.startsWith("\u00FE\u00FF") ? UTF_16 : UTF_8;
        try {
            String decoded = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return decoded.replaceFirst("^\uFEFF", "").equals(text);
        } catch (CharacterCodingException otherEncoding) {
            return ascii(raw).equals(ascii(text));
        }
    }

    private static String ascii(String text) {
        return text.replaceAll("\\P{ASCII}+", "?");
    }
}
