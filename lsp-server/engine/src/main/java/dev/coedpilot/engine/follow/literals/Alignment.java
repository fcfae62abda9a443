package dev.coedpilot.engine.follow.literals;

import dev.coedpilot.engine.syntax.Span;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** How far a message and another text agree around a character that they share. A hole in either stands for anything. */
final class Alignment {
    /** Why the agreement stops on one side. */
    enum End {
        /** Neither has more words. */
        BOTH,
        /** The other text goes on. */
        MESSAGE,
        /** The message goes on, and the other text is a part of it. */
        TARGET,
        DIFFERS
    }

    /** So much of what follows a hole tells where the hole ends. */
    private static final int LANDMARK = 12;

    private static final int SHORTEST_LANDMARK = 4;

    /** For each character of the message, the characters of the other text that it stands for; -1 if none. */
    private final int[] starts;

    private final int[] ends;
    private final End left;
    private final End right;

    Alignment(String message, int inMessage, String target, int inTarget) {
        starts = new int[message.length()];
        ends = new int[message.length()];
        Arrays.fill(starts, -1);
        right = extend(message, inMessage, target, inTarget, (index, span) -> {
            starts[index] = span.map(Span::start).orElse(-1);
            ends[index] = span.map(Span::end).orElse(-1);
        });
        left = extend(
                reversed(message),
                message.length() - inMessage,
                reversed(target),
                target.length() - inTarget,
                (index, span) -> {
                    starts[message.length() - 1 - index] =
                            span.map(own -> target.length() - own.end()).orElse(-1);
                    ends[message.length() - 1 - index] =
                            span.map(own -> target.length() - own.start()).orElse(-1);
                });
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    private static End extend(
            String message, int from, String target, int targetFrom, BiConsumer<Integer, Optional<Span>> pair) {
        int own = from;
        int other = targetFrom;
        while (own < message.length() && other < target.length()) {
            boolean isHole = Wording.isHole(message.charAt(own));
            boolean facesHole = Wording.isHole(target.charAt(other));
            if ((isHole && facesHole) || message.charAt(own) == target.charAt(other)) {
                pair.accept(own++, Optional.of(new Span(other, ++other)));
            } else if (isHole) {
                int end = fillingEnd(message, own + 1, target, other);
                if (end < 0) {
                    return hasFewWords(target, other) ? End.TARGET : End.DIFFERS;
                }
                pair.accept(own++, Optional.of(new Span(other, end)));
                other = end;
            } else if (facesHole) {
                int end = fillingEnd(target, ++other, message, own);
                if (end < 0) {
                    return hasFewWords(message, own) ? End.MESSAGE : End.DIFFERS;
                }
                own = end;
            } else {
                break;
            }
        }
        if (isInsideWord(target, other) || (other < target.length() && isInsideWord(message, own))) {
            for (int back = own - 1; back >= from && Wording.isInWord(message.charAt(back)); back--) {
                pair.accept(back, Optional.empty());
            }
            return End.DIFFERS;
        }
        boolean targetEnds =
                target.chars().skip(other).noneMatch(Wording::isInWord) || "\"'`".indexOf(target.charAt(other)) >= 0;
        if (own == message.length()) {
            return targetEnds ? End.BOTH : End.MESSAGE;
        }
        return targetEnds ? End.TARGET : End.DIFFERS;
    }

    /** Where in a text the filling of a template's hole ends; -1 if what follows the hole is not there. */
    private static int fillingEnd(String template, int afterHole, String text, int from) {
        if (afterHole == template.length()) {
            return text.length();
        }
        int end = afterHole;
        while (end < template.length() && end - afterHole < LANDMARK && !Wording.isHole(template.charAt(end))) {
            end++;
        }
        int found = text.indexOf(template.substring(afterHole, end), from);
        for (int length = end - afterHole - 1; found < 0 && length >= SHORTEST_LANDMARK; length--) {
            if (text.length() - length >= from
                    && text.regionMatches(text.length() - length, template, afterHole, length)) {
                found = text.length() - length;
            }
        }
        return found;
    }

    private static boolean hasFewWords(String text, int from) {
        return text.substring(from)
                        .strip()
                        .chars()
                        .filter(Character::isWhitespace)
                        .count()
                < 2;
    }

    private static boolean isInsideWord(String text, int gap) {
        return gap > 0
                && gap < text.length()
                && Wording.isInWord(text.charAt(gap - 1))
                && Wording.isInWord(text.charAt(gap));
    }

    boolean endsWith(End end) {
        return left == end || right == end;
    }

    /** Whether the other text has all of the message. */
    boolean isWhole() {
        return !endsWith(End.TARGET) && !endsWith(End.DIFFERS);
    }

    private boolean has(int index) {
        return index >= 0 && index < starts.length && starts[index] >= 0;
    }

    /** The stretch of the message that agrees. */
    Span covered() {
        int first = IntStream.range(0, starts.length).filter(this::has).min().orElse(0);
        return new Span(
                first, IntStream.range(0, starts.length).filter(this::has).max().orElse(-1) + 1);
    }

    /** Whether the other text has any of a part of the message, or for a gap what is on both its sides. */
    boolean touches(Span part) {
        return part.isEmpty()
                ? find(part).isPresent()
                : IntStream.range(part.start(), part.end()).anyMatch(this::has);
    }

    /** Where the other text has all of a part of the message. */
    Optional<Span> find(Span part) {
        int start = part.start();
        if (part.isEmpty()) {
            if (has(start) && (has(start - 1) || (start == 0 && isWhole()))) {
                return Optional.of(Span.at(starts[start]));
            }
            return start == starts.length && has(start - 1) && isWhole()
                    ? Optional.of(Span.at(ends[start - 1]))
                    : Optional.empty();
        }
        boolean isUnbroken = IntStream.range(start, part.end())
                .allMatch(index -> has(index) && (index == start || ends[index - 1] == starts[index]));
        return isUnbroken ? Optional.of(new Span(starts[start], ends[part.end() - 1])) : Optional.empty();
    }
}
