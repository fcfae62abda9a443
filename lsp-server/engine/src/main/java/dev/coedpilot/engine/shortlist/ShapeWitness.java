package dev.coedpilot.engine.shortlist;

import dev.coedpilot.engine.fitted.Evidence;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Token;

/** What kind of line it is, and what kind follows it. */
record ShapeWitness(Traces traces) implements Witness {
    @Override
    public void describe(Spot spot, Evidence evidence) {
        String line = traces.line(spot);
        String next = traces.line(spot.movedBy(1));
        evidence.about("line")
                .add("length", line.strip().length())
                .add("depth", Layout.depth(line))
                .add("isComment", isComment(line))
                .add("isImport", Layout.isImport(line))
                .add("opensBlock", Layout.opensBlock(line))
                .add("isHeading", Layout.isHeading(line))
                .add("endsWithComma", line.stripTrailing().endsWith(","))
                .add("isNew", traces.moment().editedLines(spot.path()).get(spot.line()))
                .add("lengthAbove", traces.line(spot.movedBy(-1)).strip().length())
                .add("lengthBelow", next.strip().length())
                .add("stepBelow", next.isBlank() ? Double.NaN : Integer.signum(Layout.depth(next) - Layout.depth(line)))
                .add("isImportBelow", Layout.isImport(next));
    }

    static boolean isComment(String line) {
        return Lexer.tokens(line, 0).stream().limit(1).anyMatch(token -> token.zone() == Token.Zone.COMMENT);
    }
}
