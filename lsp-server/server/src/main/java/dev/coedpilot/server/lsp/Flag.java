package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.coordinate.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.protocol.DiagnosticData;
import java.util.Optional;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;

/**
 * A flagged location with its fixes.
 *
 * @param text its file, as it was when the place was found
 */
record Flag(String id, Suggestion suggestion, Text text) {
    String path() {
        return suggestion.place().path();
    }

    /** Where it is in a later text of its file. Empty once its lines have changed. */
    Optional<LineRange> rangeIn(Text now) {
        return Diff.between(text, now).follow(suggestion.place().range());
    }

    Diagnostic diagnosticAt(LineRange range) {
        Location location = suggestion.location();
        String message =
                (range.isEmpty() ? "Something may be missing before this line. " : "This may need a change too. ")
                        + location.reason();
        Diagnostic diagnostic =
                new Diagnostic(Positions.rangeOf(range), message, DiagnosticSeverity.Information, "coedpilot");
        diagnostic.setData(new DiagnosticData(id, location.place().kind().label(), location.confidence()));
        return diagnostic;
    }
}
