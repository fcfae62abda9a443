package dev.coedpilot.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.text.Cancellation;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The tree here is a table from a run of tokens to the odds of the next: {@code +} is a new line, {@code .} the end. */
class BeamSearchTest {
    private static final Map<Character, Integer> TAGS =
            Map.of('+', Tag.ADD.id, '.', Tag.END.id, '=', Tag.KEEP.id, '#', Tag.MASK.id);

    @Test
    void findsTheBestAnswerWhereTheBestFirstTokenMisleads() {
        Map<String, String> odds = Map.of("", "+100", "+", "a60 b40", "+a", "x50 y30 z20", "+b", "x100");

        assertThat(search(odds, 1)).containsExactly("+ax 30");
        assertThat(search(odds, 3)).containsExactly("+bx 40", "+ax 30", "+ay 18");
    }

    @Test
    void aBareEndDeletesAndOtherTagsAreBanned() {
        assertThat(search(Map.of("", "=50 a20 .20 +10", "+", "#80 a20"), 5)).containsExactly(" 20", "+a 2");
    }

    @Test
    void addsUpTheSpellingsOfOneText() {
        assertThat(search(Map.of("", "+100", "+", "b40 a35 A25"), 3)).containsExactly("+a 60", "+b 40");
    }

    @Test
    void skipsWhatTheDecoderRefuses() {
        assertThat(search(Map.of("", "+100", "+", "?70 a30"), 2)).containsExactly("+a 30");
    }

    @Test
    void givesNothingWhenTheBestAnswerIsCutOff() {
        Map<String, String> odds = new HashMap<>(Map.of("", "+90 .10"));
        IntStream.range(0, 20).forEach(length -> odds.put("+" + "a".repeat(length), "a100"));

        assertThat(search(odds, 3)).isEmpty();
    }

    @Test
    void stopsOnceCancelled() {
        assertThatThrownBy(() -> BeamSearch.run(
                        new TableTree(Map.of("", "+100")), 1, 10, tokens -> Optional.empty(), () -> true))
                .isInstanceOf(CancellationException.class);
    }

    private static List<String> search(Map<String, String> odds, int width) {
        Function<List<Integer>, Optional<List<String>>> decoder = tokens -> Optional.of(tokens.stream()
                        .limit(tokens.size() - 1L)
                        .map(BeamSearchTest::letter)
                        .collect(Collectors.joining()))
                .filter(text -> !text.contains("?"))
                .map(text -> List.of(text.toLowerCase(Locale.ROOT)));
        return BeamSearch.run(new TableTree(odds), width, 10, decoder, Cancellation.NEVER).stream()
                .map(answer -> answer.lines().get(0) + " " + Math.round(100 * answer.probability()))
                .toList();
    }

    private static String letter(int token) {
        return token == Tag.ADD.id ? "+" : Character.toString(token);
    }

    private static final class TableTree implements TokenTree {
        private final Map<String, String> odds;
        private List<String> level = List.of("");

        TableTree(Map<String, String> odds) {
            this.odds = odds;
        }

        @Override
        public float[] root() {
            return after("");
        }

        @Override
        public boolean hasRoomFor(int nodes) {
            return true;
        }

        @Override
        public float[][] grow(int[] parents, int[] tokens) {
            level = IntStream.range(0, tokens.length)
                    .mapToObj(node -> level.get(parents[node]) + letter(tokens[node]))
                    .toList();
            return level.stream().map(this::after).toArray(float[][]::new);
        }

        private float[] after(String run) {
            float[] next = new float[128];
            Arrays.fill(next, Float.NEGATIVE_INFINITY);
            for (String entry : odds.getOrDefault(run, ".100").split(" ", -1)) {
                next[TAGS.getOrDefault(entry.charAt(0), (int) entry.charAt(0))] =
                        (float) Math.log(Integer.parseInt(entry.substring(1)) / 100.0);
            }
            return next;
        }
    }
}
