package dev.coedpilot.server.report;

import dev.coedpilot.engine.fix.ChangeSet;
import dev.coedpilot.engine.fix.FilePatch;
import dev.coedpilot.engine.text.FileContent;
import dev.coedpilot.server.patch.WorkingFiles;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.util.QuotedString;

/** A patch for {@code git apply}. It is made from the files' bytes, so it keeps their encodings and line ends. */
public final class DiffReport {
    private DiffReport() {}

    public static void write(ChangeSet changes, WorkingFiles files, PrintStream out) {
        try (DiffFormatter formatter = new DiffFormatter(out)) {
            for (FilePatch patch : changes.files().stream()
                    .sorted(Comparator.comparing(FilePatch::path))
                    .toList()) {
                FileContent file = files.read(patch);
                String from = QuotedString.GIT_PATH.quote("a/" + patch.path());
                String to = QuotedString.GIT_PATH.quote("b/" + patch.path());
                String end = patch.path().contains(" ") ? "\t\n" : "\n"; // As git marks the end of such a name.
                out.print("diff --git " + from + " " + to + "\n--- " + from + end + "+++ " + to + end);
                RawText before = new RawText(file.bytes());
                RawText after = new RawText(file.replace(patch.withImports()).bytes());
                formatter.format(new HistogramDiff().diff(RawTextComparator.DEFAULT, before, after), before, after);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
