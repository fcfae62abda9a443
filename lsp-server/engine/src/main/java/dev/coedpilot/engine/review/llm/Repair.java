package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.review.Brackets;
import dev.coedpilot.engine.review.Intention;
import dev.coedpilot.engine.review.Pieces;
import dev.coedpilot.engine.review.Remark;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Keeps of an LLM's rewrite of some code only what it was asked for. */
final class Repair {
    /** A line of the reply that is this much like a line outside the editable ones is a bad copy of that. */
    private static final double COPY = 0.6;

    private static final int MAX_GROWTH = 40;

    private Repair() {}

    /**
     * The editable lines as the reply has them. Lines that differ only in white space stay as they were.
     *
     * @throws ChatModel.Failure if they cannot be sound
     */
    static List<String> editableLines(Text code, Region region, List<String> reply) {
        Text shown = new Text(code.lines(region.shown()));
        LineRange editable = region.editable().movedBy(-region.shown().start());
        List<Hunk> hunks = Diff.between(bare(shown.lines()), bare(reply)).hunks();
        List<String> moved = realigned(reply, shown, editable, hunks);
        List<Replacement> kept =
                new ArrayList<>(List.of(new Replacement(LineRange.gapBefore(editable.start()), List.of())));
        for (Hunk hunk : hunks) {
            boolean isInsertion = hunk.before().isEmpty() || editable.isEmpty();
            if (isInsertion
                    ? hunk.before().distanceTo(editable) == 0
                    : hunk.before().collidesWith(editable)) {
                kept.add(clipped(hunk, shown, editable, new Text(moved)));
            }
        }
        kept.add(new Replacement(LineRange.gapBefore(editable.end()), List.of()));
        List<String> lines = Replacement.spanning(kept, shown).lines();
        if (lines.size() > editable.size() + MAX_GROWTH
                || Brackets.balance(lines) != Brackets.balance(shown.lines(editable))) {
            throw new ChatModel.Failure("the LLM's code does not fit into the commented lines");
        }
        return lines;
    }

    private static Text bare(List<String> lines) {
        return new Text(lines.stream().map(line -> line.replaceAll("\\s+", "")).toList());
    }

    /** Models move code to the left margin. A line that they kept shows by how much. */
    private static List<String> realigned(List<String> reply, Text shown, LineRange editable, List<Hunk> hunks) {
        Diff diff = new Diff(hunks);
        return IntStream.range(0, shown.size())
                .filter(line -> !shown.line(line).isBlank())
                .boxed()
                .sorted(Comparator.comparingInt(line -> new LineRange(line, line + 1).distanceTo(editable)))
                .flatMap(line -> diff.follow(new LineRange(line, line + 1)).stream()
                        .map(now -> moved(reply, reply.get(now.start()), shown.line(line))))
                .findFirst()
                .orElseGet(() -> reply.isEmpty() || editable.start() >= shown.size()
                        ? reply
                        : moved(reply, reply.get(0), shown.line(editable.start())));
    }

    private static List<String> moved(List<String> lines, String from, String to) {
        return Layout.reindented(lines, Layout.indentation(from), Layout.indentation(to));
    }

    private static Replacement clipped(Hunk hunk, Text shown, LineRange editable, Text reply) {
        LineRange old = hunk.before();
        int start = Math.min(Math.max(old.start(), editable.start()), editable.end());
        LineRange inside = new LineRange(start, Math.max(Math.min(old.end(), editable.end()), start));
        int from = hunk.after().start();
        int to = hunk.after().end();
        if (old.size() == hunk.after().size()) {
            return new Replacement(inside, reply.lines(inside.movedBy(from - old.start())));
        }
        for (int line = old.start(); line < inside.start() && from < to; line++) {
            from += isCopy(reply.line(from), shown.line(line), shown.lines(inside)) ? 1 : 0;
        }
        for (int line = old.end() - 1; line >= inside.end() && from < to; line--) {
            to -= isCopy(reply.line(to - 1), shown.line(line), shown.lines(inside)) ? 1 : 0;
        }
        if (from == to && !old.equals(inside) && old.size() - inside.size() > 1) {
            // It has left out whole stretches, so that these lines are missing too says nothing.
            return new Replacement(inside, shown.lines(inside));
        }
        return new Replacement(inside, reply.lines(new LineRange(from, to)));
    }

    private static boolean isCopy(String written, String outside, List<String> inside) {
        double likeness = Pieces.of(written).likeness(Pieces.of(outside));
        return likeness >= COPY
                && inside.stream().allMatch(line -> Pieces.of(written).likeness(Pieces.of(line)) < likeness);
    }

    /** Line consistency: the one line that an intention for one line is about. */
    static LineRange lineOf(Intention intention, Remark remark, Region region) {
        LineRange lines = remark.lines().orElse(region.editable());
        String named = intention.old().isBlank() ? intention.next() : intention.old();
        return IntStream.range(0, lines.size())
                .mapToObj(lines::line)
                .max(Comparator.comparingDouble(line -> {
                    String text = remark.code().line(line.start());
                    return (text.contains(named) ? 1 : 0) + Pieces.of(text).likeness(Pieces.of(named));
                }))
                .orElse(lines);
    }

    /** Comment consistency: without the code comments that are new, unless the intention brings or changes one. */
    static List<String> withoutNewComments(List<String> lines, List<String> old, Intention intention) {
        Set<String> known = old.stream().map(Repair::commentIn).collect(Collectors.toSet());
        boolean isAboutComment =
                !intention.old().isBlank() && known.stream().anyMatch(comment -> comment.contains(intention.old()));
        if (isAboutComment
                || intention.next().lines().anyMatch(line -> !commentIn(line).isEmpty())) {
            return lines;
        }
        List<String> kept = new ArrayList<>();
        for (String line : lines) {
            String comment = commentIn(line);
            String code = line.substring(0, line.lastIndexOf(comment)).stripTrailing();
            if (comment.isEmpty() || known.contains(comment)) {
                kept.add(line);
            } else if (!code.isEmpty()) {
                kept.add(code);
            }
        }
        return kept;
    }

    /** The one that ends the line; empty if none does. */
    private static String commentIn(String line) {
        List<Token> tokens = Lexer.tokens(line, 0);
        int first = tokens.size();
        while (first > 0 && tokens.get(first - 1).zone() == Token.Zone.COMMENT) {
            first--;
        }
        return first == tokens.size()
                ? ""
                : line.substring(tokens.get(first).start()).strip();
    }
}
