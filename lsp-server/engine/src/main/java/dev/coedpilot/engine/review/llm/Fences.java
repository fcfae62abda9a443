package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.review.Fenced;
import dev.coedpilot.engine.review.Subtokens;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts text into a prompt so that it stays data, and takes the code out of a reply. */
final class Fences {
    private static final Pattern BACKTICKS = Pattern.compile("`+");
    private static final Pattern DIFF = Pattern.compile(" *(?:diff|patch) *\n");
    private static final Pattern OPENING = Pattern.compile("`{3,}(?=[^`\n]*\n)");

    /** A reply is talk, unless one of its lines is this much like one of the code. */
    private static final double LIKE_CODE = 0.5;

    private Fences() {}

    /** Under a title, in a fence that nothing in the text can close. */
    static String section(String title, String text) {
        return title + ":\n" + around(text) + "\n";
    }

    static String section(String title, List<String> lines) {
        return section(title, String.join("\n", lines));
    }

    static String around(String text) {
        int longest = BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(longest + 1, 3));
        return fence + "\n" + text + (text.isEmpty() ? "" : "\n") + fence;
    }

    /**
     * The new version of some code: of several blocks the one with most of its lines, and then the last, as models that
     * talk quote the old code first.
     *
     * @throws ChatModel.Failure if the reply holds none
     */
    static List<String> revisionIn(String reply, List<String> old) {
        List<Subtokens> known = old.stream().map(Subtokens::of).toList();
        ToLongFunction<List<String>> linesLikeOld = block -> block.stream()
                .filter(line -> !line.isBlank())
                .map(Subtokens::of)
                .filter(line -> known.stream().anyMatch(other -> line.likeness(other) >= LIKE_CODE))
                .count();
        return blocksIn(reply).stream()
                .filter(block -> block.isEmpty() || linesLikeOld.applyAsLong(block) > 0)
                .reduce(BinaryOperator.maxBy(
                        Comparator.comparing((List<String> block) -> !Subtokens.isSameCode(block, old))
                                .thenComparingLong(linesLikeOld)))
                .orElseThrow(() -> new ChatModel.Failure("the LLM wrote no code"));
    }

    /**
     * The fenced blocks, last first; without any, the whole reply. A diff stands for its result.
     *
     * @throws ChatModel.Failure if one holds characters that no code has
     */
    static List<List<String>> blocksIn(String reply) {
        String text = reply.replaceAll("\r\n?", "\n");
        List<List<String>> blocks = new ArrayList<>();
        Matcher opening = OPENING.matcher(text);
        for (int read = 0; opening.find(read); ) {
            Fenced block = Fenced.at(text, opening.end(), opening.group());
            List<String> lines = block.linesFrom(block.content().indexOf('\n') + 1);
            blocks.add(0, DIFF.matcher(block.content()).lookingAt() ? resultOf(lines) : lines);
            read = block.end();
        }
        if (blocks.isEmpty()) {
            blocks.add(text.replaceFirst("^\\s*\n", "").stripTrailing().lines().toList());
        }
        if (blocks.stream()
                .flatMap(List::stream)
                .flatMapToInt(String::chars)
                .anyMatch(character -> character != '\t' && character != '\f' && Character.isISOControl(character))) {
            throw new ChatModel.Failure("the LLM wrote control characters");
        }
        return blocks;
    }

    private static List<String> resultOf(List<String> diff) {
        return diff.stream()
                .filter(row -> !row.matches("(?:-|\\+\\+\\+ |@@|diff |index ).*"))
                .map(row -> row.replaceFirst("^[+ ]", ""))
                .toList();
    }
}
