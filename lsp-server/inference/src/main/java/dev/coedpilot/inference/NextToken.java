package dev.coedpilot.inference;

import java.nio.FloatBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** A way in which an answer can go on. */
record NextToken(int id, float logProbability) {
    /**
     * A new line, the end, and the best {@code count} tokens of text. No other tag belongs in an answer: not even
     * {@code <keep>}, as options were asked for.
     */
    static List<NextToken> likeliest(FloatBuffer logProbabilities, int count) {
        PriorityQueue<NextToken> best = new PriorityQueue<>(Comparator.comparingDouble(NextToken::logProbability));
        float least = Float.NEGATIVE_INFINITY;
        for (int id = Tag.COUNT; id < logProbabilities.limit(); id++) {
            if (logProbabilities.get(id) > least) {
                best.add(new NextToken(id, logProbabilities.get(id)));
                if (best.size() > count) {
                    best.remove();
                    least = best.element().logProbability();
                }
            }
        }
        Stream<NextToken> tags =
                Stream.of(Tag.ADD, Tag.END).map(tag -> new NextToken(tag.id, logProbabilities.get(tag.id)));
        return Stream.concat(tags, best.stream()).toList();
    }
}
