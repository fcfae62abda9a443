package dev.coedpilot.eclipse.core.lsp;

import dev.coedpilot.eclipse.core.model.Fix;
import dev.coedpilot.eclipse.core.model.Lines;
import dev.coedpilot.eclipse.core.model.Preview;
import dev.coedpilot.eclipse.core.model.Replacement;
import dev.coedpilot.eclipse.core.model.SourceFile;
import java.util.List;
import java.util.function.ToIntFunction;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;

/** Turns the server's fixes into the client's. */
final class Fixes {
    private Fixes() {}

    /** @param text that of the file for which the server wrote them */
    static List<Fix> convert(List<dev.coedpilot.protocol.Fix> fixes, SourceFile file, String text) {
        Lines base = new Lines(text);
        return fixes.stream()
                .map(fix -> new Fix(
                        new Preview(fix.title(), fix.diff()),
                        fix.confidence(),
                        file,
                        text,
                        editOf(fix).getEdits().stream()
                                .map(edit -> replacement(edit, base))
                                .toList()))
                .toList();
    }

    static boolean areFor(List<dev.coedpilot.protocol.Fix> fixes, int version) {
        return fixes.stream()
                .allMatch(fix -> Integer.valueOf(version)
                        .equals(editOf(fix).getTextDocument().getVersion()));
    }

    private static TextDocumentEdit editOf(dev.coedpilot.protocol.Fix fix) {
        return fix.edit().getDocumentChanges().get(0).getLeft();
    }

    private static Replacement replacement(TextEdit edit, Lines base) {
        ToIntFunction<Position> offset = position -> base.start(position.getLine()) + position.getCharacter();
        int start = offset.applyAsInt(edit.getRange().getStart());
        return new Replacement(start, offset.applyAsInt(edit.getRange().getEnd()) - start, edit.getNewText());
    }
}
