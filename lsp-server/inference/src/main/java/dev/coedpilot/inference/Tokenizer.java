package dev.coedpilot.inference;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import dev.coedpilot.engine.model.RecentlyUsed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Turns one line into token ids and back. */
final class Tokenizer implements AutoCloseable {
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    private static final int REMEMBERED_LINES = 2048;
    private static final int LONGEST_REMEMBERED = 200;

    private final HuggingFaceTokenizer tokenizer;
    /** A line is measured several times before it is read, and comes again in the next round. */
    private final Map<String, List<Integer>> recent = new RecentlyUsed<>(REMEMBERED_LINES);

    Tokenizer(Path file) throws IOException {
        // By default it cuts text at 512 tokens, and says nothing.
        tokenizer = HuggingFaceTokenizer.newInstance(
                file, Map.of("truncation", "false", "padding", "false", "addSpecialTokens", "false"));
    }

    List<Integer> encode(String text) {
        return text.length() > LONGEST_REMEMBERED ? encodeAnew(text) : recent.computeIfAbsent(text, this::encodeAnew);
    }

    private List<Integer> encodeAnew(String text) {
        // On the way to native code, half a character would garble every emoji in the string.
        String whole = LONE_SURROGATE.matcher(text).replaceAll("\uFFFD");
        return LongStream.of(tokenizer.encode(whole).getIds())
                .mapToObj(id -> (int) id)
                .toList();
    }

    /** The ids must be of whole characters, and hold no tag. */
    String decode(List<Integer> ids) {
        return tokenizer.decode(ids.stream().mapToLong(id -> id).toArray());
    }

    @Override
    public void close() {
        tokenizer.close();
    }
}
