package dev.coedpilot.engine.review.llm;

import dev.coedpilot.engine.model.ChatModel;
import dev.coedpilot.engine.review.Fenced;
import dev.coedpilot.engine.review.Pieces;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts text into a prompt so that it stays data, and takes the code out of a reply. */
final class Fences {
    private static final Pattern BACKTICKS = Pattern.compile("`+");
    private static final Pattern OPENING = Pattern.compile("`{3,}(?=[^`\n]*\n)");

    /** A reply without a fence is talk, unless one of its lines is this much like one of the code. */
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
     * The new version of some code.
     *
     * @throws ChatModel.Failure if the reply holds none
     */
    static List<String> revisionIn(String reply, List<String> old) {
        List<String> lines = codeIn(reply);
        if (!OPENING.matcher(reply).find()
                && lines.stream()
                        .filter(line -> !line.isBlank())
                        .map(Pieces::of)
                        .noneMatch(
                                line -> old.stream().anyMatch(other -> line.likeness(Pieces.of(other)) >= LIKE_CODE))) {
            throw new ChatModel.Failure("the LLM wrote no code");
        }
        return lines;
    }

    /**
     * The last fenced block, as models that talk quote the old code first; without any, the whole reply.
     *
     * @throws ChatModel.Failure if it holds characters that no code has
     */
    static List<String> codeIn(String reply) {
        String text = reply.replaceAll("\r\n?", "\n");
        List<String> code =
                text.replaceFirst("^\\s*\n", "").stripTrailing().lines().toList();
        Matcher opening = OPENING.matcher(text);
        for (int read = 0; opening.find(read); ) {
            Fenced block = Fenced.at(text, opening.end(), opening.group());
            code = block.linesFrom(block.content().indexOf('\n') + 1);
            read = block.end();
        }
        if (String.join("", code)
                .chars()
                .anyMatch(character -> character != '\t' && character != '\f' && Character.isISOControl(character))) {
            throw new ChatModel.Failure("the LLM wrote control characters");
        }
        return code;
    }
}
