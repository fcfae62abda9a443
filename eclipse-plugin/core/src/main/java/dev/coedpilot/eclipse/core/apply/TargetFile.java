package dev.coedpilot.eclipse.core.apply;

import dev.coedpilot.eclipse.core.model.FileEdit;
import dev.coedpilot.eclipse.core.model.Refusal;
import dev.coedpilot.eclipse.core.model.SourceFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.ltk.core.refactoring.DocumentChange;
import org.eclipse.ltk.core.refactoring.TextChange;
import org.eclipse.ltk.core.refactoring.TextFileChange;
import org.eclipse.text.undo.DocumentUndoManagerRegistry;
import org.eclipse.text.undo.IDocumentUndoManager;

/** A file that is about to get some edits. */
record TargetFile(SourceFile file, List<FileEdit> edits) {
    /** Only an editor gives a document one. */
    Optional<IDocumentUndoManager> undoManager() {
        return file.buffer().map(ITextFileBuffer::getDocument).map(DocumentUndoManagerRegistry::getDocumentUndoManager);
    }

    boolean isInEditor() {
        return undoManager().isPresent();
    }

    /** A file that is in no editor is saved. */
    TextChange emptyChange() {
        TextChange change;
        if (file.resource().isPresent()) {
            IFile resource = file.resource().get();
            change = isInEditor() ? new ChangeInEditor(this, resource) : new TextFileChange(file.name(), resource);
        } else {
            change = new DocumentChange(
                    file.name(),
                    file.buffer()
                            .orElseThrow(() -> Refusal.outsideTheWorkspace(file))
                            .getDocument());
        }
        change.setTextType(IPath.fromPath(file.path()).getFileExtension());
        return change;
    }

    /** Why the change must not be made now. */
    Optional<String> obstacle(TextChange change) throws CoreException {
        String text = change.getCurrentContent(new NullProgressMonitor());
        boolean isInStep = file.resource()
                .map(resource -> resource.isSynchronized(IResource.DEPTH_ZERO))
                .orElse(true);
        if (!isInStep || !edits.stream().map(FileEdit::base).allMatch(text::equals)) {
            return Optional.of(Refusal.changed(file).getMessage());
        }
        if (file.resource().filter(IFile::isReadOnly).isPresent()) {
            return Optional.of(file.name() + " is read-only, so nothing was applied.");
        }
        if (change instanceof ChangeInEditor && !isInEditor()) {
            return Optional.of("The editor of " + file.name() + " was closed meanwhile, so nothing was applied.");
        }
        Charset charset = file.charset();
        Optional<String> missing = firstCharacterBeyond(charset);
        if (missing.isPresent()) {
            return Optional.of(String.format(
                    Locale.ROOT,
                    "%s is in %s, which has no %s (U+%04X), so nothing was applied.",
                    file.name(),
                    charset,
                    missing.get(),
                    missing.get().codePointAt(0)));
        }
        return isInEditor() || survivesSaving(charset)
                ? Optional.empty()
                : Optional.of(file.name() + " cannot be saved as " + charset
                        + " without loss, so nothing was applied. Set its encoding in its properties.");
    }

    /** An encoder may also write a lookalike, as that of Shift-JIS does for the yen sign. */
    private Optional<String> firstCharacterBeyond(Charset charset) {
        return edits.stream()
                .flatMap(edit -> edit.replacements().stream())
                .flatMapToInt(replacement -> replacement.text().codePoints())
                .distinct()
                .mapToObj(Character::toString)
                .filter(character -> !new String(character.getBytes(charset), charset).equals(character))
                .findFirst();
    }

    /** Eclipse would write each byte that it could not read back as another. */
    private boolean survivesSaving(Charset charset) {
        try {
            charset.newDecoder().decode(ByteBuffer.wrap(Files.readAllBytes(file.path())));
            return edits.stream().map(FileEdit::result).allMatch(charset.newEncoder()::canEncode);
        } catch (IOException undecodable) {
            return false;
        }
    }
}
