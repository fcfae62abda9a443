package dev.coedpilot.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.text.Cancellation;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
        assertThatThrownBy(() -> BeamSearch.run(new TableTree(Map.of("", "+100")), List.of(goal(1)), () -> true))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void aRightGuessSavesPassesAndNoGuessChangesTheAnswers() {
        Map<String, String> odds = Map.of(
                "", "+100", "+", "a100", "+a", "b70 x30", "+ab", "c100", "+ax", "c100", "+abc", "d100", "+axc", "d100");
        Map<String, Integer> passes = new HashMap<>();
        for (String source : List.of("+.", "+abcd.", "+azzz.")) {
            TableTree tree = new TableTree(odds);
            search(tree, goal(1, source));
            assertThat(search(new TableTree(odds), goal(2, source))).as(source).containsExactly("+abcd 70", "+axcd 30");
            passes.put(source, tree.passes);
        }
        assertThat(passes).isEqualTo(Map.of("+.", 5, "+abcd.", 2, "+azzz.", 4));
    }

    @Test
    void theLastTwoBeamsGoOnOnlyWithAFairChance() {
        assertThat(search(Map.of("", "+100", "+", "a80 b9 c6 d3 e2"), 5)).containsExactly("+a 80", "+b 9", "+c 6");
        assertThat(search(Map.of("", "+100", "+", "a40 b25 c20 d10 e5"), 5)).hasSize(5);
        assertThat(search(Map.of("", "+100", "+", "a97 b2 c1"), 3)).hasSize(3);
    }

    private static List<String> search(Map<String, String> odds, int width) {
        return search(new TableTree(odds), goal(width));
    }

    private static List<String> search(TableTree tree, BeamSearch.Goal goal) {
        return BeamSearch.run(tree, List.of(goal), Cancellation.NEVER).get(0).stream()
                .map(answer -> answer.lines().get(0) + " " + Math.round(100 * answer.probability()))
                .toList();
    }

    private static BeamSearch.Goal goal(int width, String... copied) {
        Function<List<Integer>, Optional<List<String>>> decoder = tokens -> Optional.of(tokens.stream()
                        .limit(tokens.size() - 1L)
                        .map(BeamSearchTest::letter)
                        .collect(Collectors.joining()))
                .filter(text -> !text.contains("?"))
                .map(text -> List.of(text.toLowerCase(Locale.ROOT)));
        List<List<Integer>> sources = Stream.of(copied)
                .map(text ->
                        text.chars().mapToObj(letter -> token((char) letter)).toList())
                .toList();
        return new BeamSearch.Goal(width, 10, new Lookahead(sources), decoder);
    }

    private static int token(char letter) {
        return TAGS.getOrDefault(letter, (int) letter);
    }

    private static String letter(int token) {
        return token == Tag.ADD.id ? "+" : Character.toString(token);
    }

    private static final class TableTree implements TokenTree {
        private final Map<String, String> odds;
        private final List<String> nodes = new ArrayList<>(List.of(""));
        private int passes;

        TableTree(Map<String, String> odds) {
            this.odds = odds;
        }

        @Override
        public List<Integer> roots() {
            return List.of(0);
        }

        @Override
        public OptionalInt child(int node, int token) {
            return IntStream.of(nodes.indexOf(nodes.get(node) + letter(token)))
                    .filter(found -> found >= 0)
                    .findFirst();
        }

        @Override
        public int room() {
            return Integer.MAX_VALUE;
        }

        @Override
        public void grow(List<Branch> branches) {
            passes++;
            for (Branch branch : branches) {
                StringBuilder run = new StringBuilder(nodes.get(branch.parent()));
                branch.tokens()
                        .forEach(token -> nodes.add(run.append(letter(token)).toString()));
            }
        }

        @Override
        public List<NextToken> after(int node) {
            float[] next = new float[128];
            Arrays.fill(next, Float.NEGATIVE_INFINITY);
            for (String entry : odds.getOrDefault(nodes.get(node), ".100").split(" ", -1)) {
                next[token(entry.charAt(0))] = (float) Math.log(Integer.parseInt(entry.substring(1)) / 100.0);
            }
            return NextToken.likeliest(FloatBuffer.wrap(next), 5);
        }
    }
}
