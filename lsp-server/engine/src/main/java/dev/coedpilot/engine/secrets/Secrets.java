package dev.coedpilot.engine.secrets;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Replacement;
import dev.coedpilot.engine.text.Text;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Secret values. Once found by its key or its shape, a value is known wherever else it stands. */
public final class Secrets {
    public static final Secrets NONE = new Secrets(Stream.empty());

    /** How far from a change the key of a value, or the value that it copies, is looked for. */
    private static final int CONTEXT_LINES = 20;

    /** A shorter value may be part of any word, so it counts only where it stands alone. */
    private static final int DISTINCT_LENGTH = 8;

    /** A model may copy only part of a random value. */
    private static final int PIECE = 14;

    /** As buffers, which can be compared with any part of a text without copying that. */
    private final NavigableSet<CharBuffer> values;

    private Secrets(Stream<String> values) {
        this.values = values.map(CharBuffer::wrap).collect(Collectors.toCollection(TreeSet::new));
    }

    /** @param path tells how values are written there; empty if it is unknown */
    public static Secrets in(String path, List<String> lines) {
        return within(FileKind.of(path), lines, new LineRange(0, lines.size()));
    }

    /** For a description or a comment. */
    public static Secrets inProse(String text) {
        return in("", text.lines().toList());
    }

    public static Secrets of(Collection<Secrets> all) {
        return new Secrets(all.stream().flatMap(Secrets::values));
    }

    private static Secrets within(FileKind kind, List<String> lines, LineRange range) {
        String content = String.join("\n", lines) + "\n";
        List<Found> found = new ArrayList<>();
        KeyBlocks.find(content, found::add);
        Shapes.find(content, found::add);
        Assignments.find(content, kind, found::add);
        if (kind == FileKind.SECRET_CODE) {
            Literals.findAll(content, found::add);
        }
        int start = offset(lines, range.start());
        int end = offset(lines, range.end());
        return new Secrets(found.stream()
                .filter(each -> start <= each.start() && each.start() < end)
                .map(each -> each.in(content)));
    }

    private static int offset(List<String> lines, int line) {
        return lines.stream().limit(line).mapToInt(each -> each.length() + 1).sum();
    }

    /**
     * Whether a change of a file puts a secret where it was not. No fix that does may be offered. One that keeps a
     * secret on its lines, or moves it among them, does not.
     */
    public static boolean areAdded(String path, Text text, Replacement change) {
        LineRange range = change.range();
        List<String> above = text.lines(text.clamp(range.start() - CONTEXT_LINES, range.start()));
        List<String> below = text.lines(text.clamp(range.end(), range.end() + CONTEXT_LINES));
        List<String> old = text.lines(range);
        List<String> after =
                Stream.of(above, change.lines(), below).flatMap(List::stream).toList();
        List<String> before = Stream.of(above, old, below).flatMap(List::stream).toList();
        LineRange written = new LineRange(0, change.lines().size()).movedBy(above.size());
        // A file's name makes secrets of the literals that it has, but not of every new one.
        FileKind kind = FileKind.of(path) == FileKind.SECRET_CODE ? FileKind.CODE : FileKind.of(path);
        return within(kind, after, written).areMoreIn(change.lines(), old)
                || in(path, before).areCopied(old, change.lines());
    }

    /** The same for code whose file is not at hand. */
    public static boolean areAdded(List<String> old, List<String> lines) {
        return within(FileKind.CODE, lines, new LineRange(0, lines.size())).areMoreIn(lines, old);
    }

    /** Whether new lines copy one of these. A mere word among them is let pass, as they may have it by chance. */
    public boolean areCopied(List<String> old, List<String> lines) {
        return new Secrets(values().filter(Secrets::isDistinct)).areMoreIn(lines, old)
                || hasNewPiece(String.join("\n", old), String.join("\n", lines));
    }

    private static boolean isDistinct(String value) {
        return value.length() >= DISTINCT_LENGTH && !value.matches("[A-Z]?[a-z]{0,12}");
    }

    private boolean hasNewPiece(String old, String text) {
        return values().filter(Looks::isRandom)
                .flatMap(value -> IntStream.range(0, Math.min(value.length() / PIECE, PIECE))
                        .mapToObj(piece -> value.substring(piece * PIECE, (piece + 1) * PIECE)))
                .anyMatch(piece -> text.contains(piece) && !old.contains(piece));
    }

    /** Whether one of them stands more often in some lines than in others. */
    boolean areMoreIn(List<String> lines, List<String> others) {
        Map<String, Long> allowed = counts(others);
        return counts(lines).entrySet().stream()
                .anyMatch(count -> count.getValue() > allowed.getOrDefault(count.getKey(), 0L));
    }

    private Map<String, Long> counts(List<String> lines) {
        List<String> met = new ArrayList<>();
        replace(
                String.join("\n", lines),
                value -> {
                    met.add(value);
                    return value;
                },
                UnaryOperator.identity());
        return met.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    }

    /** Whether a word is one of them or part of one, so that no message may quote it. */
    public boolean include(String word) {
        return values().anyMatch(value -> value.contains(word));
    }

    /** For text that people read, and that nothing is made from. */
    public String blankedIn(String text) {
        return replace(text, value -> "***", UnaryOperator.identity());
    }

    /** Where several start at one character, the longest is replaced. */
    String replace(String text, UnaryOperator<String> secret, UnaryOperator<String> between) {
        StringBuilder result = new StringBuilder();
        int read = 0;
        for (int at = 0; at < text.length() && !values.isEmpty(); ) {
            int length = lengthAt(text, at);
            if (length > 0) {
                result.append(between.apply(text.substring(read, at)))
                        .append(secret.apply(text.substring(at, at + length)));
                read = at + length;
            }
            at += Math.max(length, 1);
        }
        return result.append(between.apply(text.substring(read))).toString();
    }

    private int lengthAt(String text, int start) {
        for (int end = text.length(); end > start; ) {
            CharBuffer rest = CharBuffer.wrap(text, start, end);
            CharBuffer value = values.floor(rest);
            if (value == null) {
                return 0;
            }
            int mismatch = value.mismatch(rest);
            int shared = mismatch < 0 ? value.length() : mismatch;
            if (shared >= DISTINCT_LENGTH && text.startsWith("…", start + shared)) {
                return shared; // A quotation was cut short in the value.
            } else if (shared < value.length()) {
                end = start + shared;
            } else if (shared >= DISTINCT_LENGTH || !(isInWord(text, start) || isInWord(text, start + shared))) {
                return shared;
            } else {
                end = start + shared - 1;
            }
        }
        return 0;
    }

    private static boolean isInWord(String text, int gap) {
        return gap > 0
                && gap < text.length()
                && Character.isLetterOrDigit(text.charAt(gap - 1))
                && Character.isLetterOrDigit(text.charAt(gap))
                && !text.startsWith("\\n", gap - 2);
    }

    private Stream<String> values() {
        return values.stream().map(CharBuffer::toString);
    }
}
