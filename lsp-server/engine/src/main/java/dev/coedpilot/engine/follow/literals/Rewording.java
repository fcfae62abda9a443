package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A literal before and after an edit, as a {@link Wording} has it. */
record Rewording(String old, String text) {
    private static final Pattern PIECE = Pattern.compile("[\\p{L}\\p{N}_]++|(?s:.)");
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+");
    private static final Pattern DISTINCTIVE =
            Pattern.compile("\\p{L}[-_./:]+\\p{L}|\\p{Ll}\\p{Lu}|^(--|/)\\p{L}{2}|^\\p{Lu}\\p{Ll}{3,}[!.]$");

    /** How far apart in their lists a literal's two forms are looked for. */
    private static final int REACH = 10;

    private static final double ALIKE = 0.5;

    /** Pairs the literals that an edit removed with those that it brought. */
    static List<Rewording> between(List<Literal> before, List<Literal> after) {
        List<Literal> removed = without(before, after);
        List<Literal> added = without(after, before);
        List<Rewording> pairs = new ArrayList<>();
        for (int index = 0; index < removed.size(); index++) {
            int partner = closest(removed.get(index), added, index);
            if (partner >= 0 && closest(added.get(partner), removed, partner) == index) {
                pairs.add(new Rewording(
                        removed.get(index).text(), added.get(partner).text()));
            }
        }
        return pairs;
    }

    private static List<Literal> without(List<Literal> literals, List<Literal> others) {
        Set<String> texts = others.stream().map(Literal::text).collect(Collectors.toSet());
        return literals.stream()
                .filter(literal -> !texts.contains(literal.text()))
                .toList();
    }

    private static int closest(Literal literal, List<Literal> others, int near) {
        int best = -1;
        double most = ALIKE;
        Set<String> words = vocabulary(literal);
        for (int index = Math.max(near - REACH, 0); index < Math.min(near + REACH, others.size()); index++) {
            Set<String> shared = vocabulary(others.get(index));
            int all = words.size() + shared.size();
            shared.retainAll(words);
            boolean hasSameSlot = !literal.slot().isEmpty()
                    && literal.slot().equals(others.get(index).slot());
            // Of equally good ones, the one in the same position is taken.
            double likeness = 2.0 * shared.size() / Math.max(all, 1)
                    + (hasSameSlot ? ALIKE : 0)
                    + 0.01 / (1 + Math.abs(index - near));
            if (likeness > most) {
                best = index;
                most = likeness;
            }
        }
        return best;
    }

    private static Set<String> vocabulary(Literal literal) {
        return new HashSet<>(Names.words(literal.text()));
    }

    /** Those of the old text. */
    List<MatchResult> words() {
        return WORD.matcher(old).results().toList();
    }

    /** A key, flag, variable, route or message of one word: one token that would not be written by chance. */
    boolean isKey() {
        return hasNoSpace(old)
                && hasNoSpace(text)
                && WORD.matcher(text).find()
                && DISTINCTIVE.matcher(old).find();
    }

    boolean isMessage() {
        return !hasNoSpace(old.strip()) && words().size() >= 2 && !text.isBlank();
    }

    private static boolean hasNoSpace(String text) {
        return text.chars().noneMatch(Character::isWhitespace);
    }

    /** What it has in common with the same change of a text that is filled in otherwise. */
    List<String> gist() {
        return differences().stream()
                .flatMap(each ->
                        Stream.of(old.substring(each.span().start(), each.span().end()), each.text()))
                .toList();
    }

    /** From left to right, in whole words, at offsets of the old text. */
    List<TextEdit> differences() {
        List<String> before =
                PIECE.matcher(old).results().map(MatchResult::group).toList();
        List<String> after =
                PIECE.matcher(text).results().map(MatchResult::group).toList();
        int[] offsets = new int[before.size() + 1];
        for (int index = 0; index < before.size(); index++) {
            offsets[index + 1] = offsets[index] + before.get(index).length();
        }
        List<TextEdit> edits = new ArrayList<>();
        for (Hunk hunk : Diff.between(new Text(before), new Text(after)).hunks()) {
            Span span = new Span(
                    offsets[hunk.before().start()], offsets[hunk.before().end()]);
            String written = String.join(
                    "", after.subList(hunk.after().start(), hunk.after().end()));
            TextEdit last = edits.isEmpty() ? null : edits.get(edits.size() - 1);
            String between = last == null ? "" : old.substring(last.span().end(), span.start());
            // A space that two rewritten phrases share says nothing about which word became which.
            if (last != null && between.isBlank()) {
                edits.set(edits.size() - 1, new TextEdit(last.span().union(span), last.text() + between + written));
            } else {
                edits.add(new TextEdit(span, written));
            }
        }
        return edits;
    }
}
