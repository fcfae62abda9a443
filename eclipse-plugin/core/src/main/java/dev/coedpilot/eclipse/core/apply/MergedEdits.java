package dev.coedpilot.eclipse.core.apply;

import dev.coedpilot.eclipse.core.model.Lines;
import dev.coedpilot.eclipse.core.model.Refusal;
import dev.coedpilot.eclipse.core.model.Replacement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.ltk.core.refactoring.TextChange;
import org.eclipse.text.edits.MultiTextEdit;
import org.eclipse.text.edits.ReplaceEdit;
import org.eclipse.text.edits.TextEditGroup;

/** Puts the fixes of one file into its change, each as a group that a preview can leave out. */
final class MergedEdits {
    private MergedEdits() {}

    private record GroupedReplacement(Replacement replacement, TextEditGroup group) {}

    static void addTo(TextChange change, List<TitledEdit> fixes) {
        // Fixes that need the same import, or the same edit in another file, each bring it along.
        TextEditGroup shared = new TextEditGroup("Needed by several fixes");
        List<GroupedReplacement> pieces = new ArrayList<>();
        for (TitledEdit fix : fixes) {
            TextEditGroup own = new TextEditGroup(fix.title());
            int earlier = pieces.size();
            for (Replacement next : fix.edit().replacements().stream()
                    .flatMap(MergedEdits::lineByLine)
                    .toList()) {
                List<Replacement> others = pieces.subList(0, earlier).stream()
                        .map(GroupedReplacement::replacement)
                        .toList();
                if (others.contains(next)) {
                    pieces.set(others.indexOf(next), new GroupedReplacement(next, shared));
                } else if (others.stream().anyMatch(next::clashesWith)) {
                    throw new Refusal("Two fixes for " + fix.edit().file().name() + " overlap; apply them one by one.");
                } else {
                    pieces.add(new GroupedReplacement(next, own));
                }
            }
        }
        // Edits at one offset apply in the order of adding, and new lines go above what is added to the line there.
        pieces.sort(Comparator.comparing(piece -> !addsLines(piece.replacement())));
        change.setEdit(new MultiTextEdit());
        for (GroupedReplacement piece : pieces) {
            Replacement each = piece.replacement();
            ReplaceEdit edit = new ReplaceEdit(each.offset(), each.length(), each.text());
            change.addEdit(edit);
            piece.group().addTextEdit(edit);
        }
        pieces.stream().map(GroupedReplacement::group).distinct().forEach(change::addTextEditGroup);
    }

    private static boolean addsLines(Replacement each) {
        return each.length() == 0 && (each.text().endsWith("\n") || each.text().endsWith("\r"));
    }

    private static Stream<Replacement> lineByLine(Replacement each) {
        Lines lines = new Lines(each.text());
        return addsLines(each)
                ? IntStream.range(0, lines.count())
                        .mapToObj(line -> new Replacement(each.offset(), 0, lines.between(line, line + 1)))
                : Stream.of(each);
    }
}
