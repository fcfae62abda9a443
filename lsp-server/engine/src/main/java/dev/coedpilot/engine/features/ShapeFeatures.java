package dev.coedpilot.engine.features;

import dev.coedpilot.engine.context.PredictionContext;
import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.text.FileLine;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Token;

/** What kind of line it is, and what kind follows it. */
record ShapeFeatures(PredictionContext context) implements FeatureExtractor {
    @Override
    public void describe(FileLine fileLine, Features features) {
        String line = context.line(fileLine);
        String next = context.line(fileLine.movedBy(1));
        features.about("line")
                .add("length", line.strip().length())
                .add("depth", Layout.depth(line))
                .add("isComment", isComment(line))
                .add("isImport", Layout.isImport(line))
                .add("opensBlock", Layout.opensBlock(line))
                .add("isHeading", Layout.isDeclaration(line))
                .add("endsWithComma", line.stripTrailing().endsWith(","))
                .add("isNew", context.input().editedLines(fileLine.path()).get(fileLine.line()))
                .add("lengthAbove", context.line(fileLine.movedBy(-1)).strip().length())
                .add("lengthBelow", next.strip().length())
                .add("stepBelow", next.isBlank() ? Double.NaN : Integer.signum(Layout.depth(next) - Layout.depth(line)))
                .add("isImportBelow", Layout.isImport(next));
    }

    static boolean isComment(String line) {
        return Lexer.tokens(line, 0).stream().limit(1).anyMatch(token -> token.zone() == Token.Zone.COMMENT);
    }
}
