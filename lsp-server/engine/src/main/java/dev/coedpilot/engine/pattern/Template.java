package dev.coedpilot.engine.pattern;

import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Rewrites a run of tokens, in which holes stand for whatever the edit left as it was.
 *
 * @param declaration for {@link Rewrite.Kind#SAME_CALL}, whether it changes a function's declaration rather than calls
 * @param startsLine whether it fits only at the start of a line, as one that writes statements does
 */
record Template(
        List<Part> parts,
        List<Piece> pieces,
        List<Term> anchors,
        Rewrite.Kind kind,
        boolean declaration,
        boolean startsLine)
        implements Rule {
    /** What is looked for. */
    sealed interface Part {}

    record Literal(String text) implements Part {}

    enum Hole implements Part {
        /** One item of a list. */
        ITEM,
        /** A name with what is selected from it, as in {@code a.b().c}. */
        OPERAND
    }

    /**
     * What is written: the text that a part matched, or new text if {@code part} is -1.
     *
     * @param space what stood before it in the edit; after a line end, the indentation beyond that of the first line
     */
    record Piece(String space, int part, String text) {}

    @Override
    public String subject() {
        return kind == Rewrite.Kind.SAME_CALL && parts.get(0) instanceof Literal name ? name.text() : "";
    }

    @Override
    public boolean mayStartIn(String line) {
        return parts.stream()
                .filter(Literal.class::isInstance)
                .limit(1)
                .allMatch(part -> line.contains(((Literal) part).text()));
    }

    @Override
    public List<Match> matches(Site site) {
        TokenizedLines code = site.code();
        TokenizedLines.Span line = site.lineSpan();
        boolean startsAtAnchor = anchors.isEmpty()
                || parts.get(0).equals(new Literal(anchors.get(0).text()));
        List<Match> matches = new ArrayList<>();
        int[] bounds = new int[parts.size() + 1];
        for (int start = startsAtAnchor ? line.from() : 0; start < line.to(); start++) {
            if (fits(parts, code, 0, start, bounds) && bounds[parts.size()] > line.from() && isWanted(code, bounds)) {
                matches.add(written(code, bounds));
            }
        }
        return matches;
    }

    /** Sets {@code bounds} to the token at which each part starts, and the end. */
    private static boolean fits(List<Part> parts, TokenizedLines code, int part, int at, int[] bounds) {
        bounds[part] = at;
        if (part == parts.size()) {
            return true;
        }
        if (parts.get(part) instanceof Literal literal) {
            return code.text(at).equals(literal.text()) && fits(parts, code, part + 1, at + 1, bounds);
        }
        if (parts.get(part) == Hole.ITEM) {
            int end = code.itemEnd(at);
            return end > at
                    && end < code.size()
                    && !code.hasComment(new TokenizedLines.Span(at, end))
                    && fits(parts, code, part + 1, end, bounds);
        }
        List<Integer> ends = code.operandEnds(at);
        for (int index = ends.size() - 1; index >= 0; index--) {
            if (fits(parts, code, part + 1, ends.get(index), bounds)) {
                return true;
            }
        }
        return false;
    }

    private boolean isWanted(TokenizedLines code, int[] bounds) {
        boolean isOtherSide = kind == Rewrite.Kind.SAME_CALL
                && !code.callAt(bounds[0])
                        .map(TokenizedLines.Call::isDeclaration)
                        .equals(Optional.of(declaration));
        return !isOtherSide && (!startsLine || code.startsLine(bounds[0])) && !isDone(code, bounds);
    }

    /** Whether the new tokens are there already, which a template that only adds some cannot tell by matching. */
    private boolean isDone(TokenizedLines code, int[] bounds) {
        long copied = pieces.stream()
                .map(Piece::part)
                .filter(part -> part >= 0)
                .distinct()
                .count();
        int leading = (int) pieces.stream().takeWhile(piece -> piece.part() < 0).count();
        if (copied < parts.size() || copied == pieces.size() || leading > bounds[0]) {
            return false;
        }
        List<Part> written = pieces.stream()
                .map(piece -> piece.part() < 0 ? new Literal(piece.text()) : parts.get(piece.part()))
                .toList();
        return fits(written, code, 0, bounds[0] - leading, new int[written.size() + 1]);
    }

    private Match written(TokenizedLines code, int[] bounds) {
        int start = bounds[0];
        int end = bounds[parts.size()];
        if (pieces.isEmpty()) {
            return deletion(code, start, end);
        }
        boolean joinsLines = kind == Rewrite.Kind.SAME_CALL
                && code.at(start).line() == code.at(end - 1).line();
        StringBuilder text = new StringBuilder();
        int previous = -1;
        int lastCopy = -1;
        for (Piece piece : pieces) {
            boolean keepsLineEnd = piece.part() > 0
                    && piece.part() == lastCopy + 1
                    && code.spaceBefore(bounds[piece.part()]).contains("\n");
            if (keepsLineEnd || (previous >= 0 && piece.part() == previous + 1)) {
                text.append(code.spaceBefore(bounds[piece.part()]));
            } else if (!text.isEmpty()) {
                text.append(space(piece, code.indentationAt(start), joinsLines));
            }
            text.append(
                    piece.part() < 0
                            ? piece.text()
                            : code.source(new TokenizedLines.Span(bounds[piece.part()], bounds[piece.part() + 1])));
            previous = piece.part();
            lastCopy = previous < 0 ? lastCopy : previous;
        }
        return Match.ofTokens(code.at(start), code.at(end - 1), text.toString());
    }

    private static String space(Piece piece, String indentation, boolean joinsLines) {
        int lineEnd = piece.space().lastIndexOf('\n');
        if (lineEnd < 0) {
            return piece.space();
        }
        return joinsLines
                ? " "
                : piece.space().substring(0, lineEnd + 1)
                        + indentation
                        + piece.space().substring(lineEnd + 1);
    }

    /** Takes the space on one side along, so that no gap is left. */
    private static Match deletion(TokenizedLines code, int start, int end) {
        Token first = code.at(start);
        Token last = code.at(end - 1);
        boolean startsLine = code.startsLine(start);
        boolean endsLine = end == code.size() || code.at(end).line() > last.line();
        if (!endsLine && (startsLine || code.nesting(start - 1) > 0)) {
            return new Match(
                    first.line(), first.start(), last.line(), code.at(end).start(), "");
        }
        boolean keepsSpace =
                startsLine || (!endsLine && code.isName(end) && code.at(end).start() == last.end());
        return new Match(
                first.line(), keepsSpace ? first.start() : code.at(start - 1).end(), last.line(), last.end(), "");
    }
}
