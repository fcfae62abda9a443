package dev.coedpilot.inference;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.text.Cancellation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the most probable answers of the form {@code (<add> line)* <end>}. */
final class BeamSearch {
    private static final Comparator<Beam> BEST_FIRST =
            Comparator.comparingDouble(Beam::logProbability).reversed();

    /** This many of the last beams go on only while they have a twentieth of the best one's chance, as they rarely pay. */
    private static final int SPARE_BEAMS = 2;

    private static final double SPARE_SHARE = 0.05;
    private static final int LEAST_BEAMS = 3;
    /** Guesses stop while this many nodes are left for the beams themselves. */
    private static final int ROOM_FOR_GUESSES = 3072;

    private final TokenTree tree;
    private final Goal goal;
    private final int width;
    /** By text, since several runs of tokens can spell the same one. */
    private final Map<List<String>, Double> finished = new LinkedHashMap<>();
    /** Best first, and all of one length. */
    private List<Beam> beams;

    /**
     * @param width how many distinct answers are wanted
     * @param decoder gives an answer's lines, or nothing to refuse it
     */
    record Goal(
            int width, int maxTokens, Lookahead lookahead, Function<List<Integer>, Optional<List<String>>> decoder) {}

    /** @param parent the node that its last token follows */
    private record Beam(List<Integer> tokens, double logProbability, int parent) {
        int lastToken() {
            return tokens.get(tokens.size() - 1);
        }

        double probability() {
            return Math.exp(logProbability);
        }

        Beam then(NextToken next, int node) {
            return new Beam(
                    Stream.concat(tokens.stream(), Stream.of(next.id())).toList(),
                    logProbability + next.logProbability(),
                    node);
        }
    }

    private BeamSearch(TokenTree tree, int root, Goal goal) {
        this.tree = tree;
        this.goal = goal;
        width = goal.width();
        Beam empty = new Beam(List.of(), 0, root);
        beams = best(
                tree.after(root).stream().filter(next -> next.id() < Tag.COUNT).map(next -> empty.then(next, root)));
    }

    /** The answers after each of the tree's roots, best first. The searches share the tree's passes. */
    static List<List<Answer>> run(TokenTree tree, List<Goal> goals, Cancellation cancellation) {
        List<BeamSearch> searches = IntStream.range(0, goals.size())
                .mapToObj(number -> new BeamSearch(tree, tree.roots().get(number), goals.get(number)))
                .toList();
        while (true) {
            cancellation.check();
            List<TokenTree.Branch> wanted = searches.stream()
                    .flatMap(search -> search.advance().stream())
                    .toList();
            if (wanted.isEmpty()
                    || wanted.stream()
                                    .mapToInt(branch -> branch.tokens().size())
                                    .sum()
                            > tree.room()) {
                return searches.stream().map(BeamSearch::result).toList();
            }
            tree.grow(wanted);
        }
    }

    /** Goes on as far as the tree has been read, and gives what must be read next: nothing once it is over. */
    private List<TokenTree.Branch> advance() {
        while (!beams.isEmpty() && beams.get(0).tokens().size() < goal.maxTokens()) {
            List<Beam> unread =
                    beams.stream().filter(beam -> nodeOf(beam).isEmpty()).toList();
            if (!unread.isEmpty()) {
                return unread.stream().map(this::branch).toList();
            }
            beams = best(beams.stream().flatMap(beam -> {
                int node = nodeOf(beam).orElseThrow();
                return tree.after(node).stream().map(next -> beam.then(next, node));
            }));
        }
        return List.of();
    }

    private OptionalInt nodeOf(Beam beam) {
        return tree.child(beam.parent(), beam.lastToken());
    }

    private TokenTree.Branch branch(Beam beam) {
        List<Integer> guess = tree.room() > ROOM_FOR_GUESSES ? goal.lookahead().after(beam.tokens()) : List.of();
        return new TokenTree.Branch(
                beam.parent(),
                Stream.concat(Stream.of(beam.lastToken()), guess.stream()).toList());
    }

    /** Takes those that end as answers, and gives the best of the others. */
    private List<Beam> best(Stream<Beam> longer) {
        List<Beam> kept = new ArrayList<>();
        for (Beam beam : longer.sorted(BEST_FIRST).toList()) {
            // Probability only falls as a beam grows, so one that is behind enough answers now stays behind.
            if (kept.size() == width || beam.probability() <= probabilityToBeat() || isHopelessSpare(beam, kept)) {
                break;
            }
            if (beam.lastToken() == Tag.END.id) {
                goal.decoder()
                        .apply(beam.tokens())
                        .ifPresent(lines -> finished.merge(lines, beam.probability(), Double::sum));
            } else {
                kept.add(beam);
            }
        }
        return kept;
    }

    private boolean isHopelessSpare(Beam beam, List<Beam> better) {
        return finished.size() + better.size() >= Math.max(width - SPARE_BEAMS, LEAST_BEAMS)
                && width > LEAST_BEAMS
                && beam.lastToken() != Tag.END.id
                && Stream.concat(finished.values().stream(), better.stream().map(Beam::probability))
                        .anyMatch(other -> beam.probability() < SPARE_SHARE * other);
    }

    private List<Answer> result() {
        // The model's real answer was cut off if a beam still beats them all, and the rest are stumps of it.
        double unfinished = beams.isEmpty() ? 0 : beams.get(0).probability();
        List<Answer> answers = answers();
        return answers.isEmpty() || answers.get(0).probability() < unfinished ? List.of() : answers;
    }

    private double probabilityToBeat() {
        return finished.size() < width ? 0 : answers().get(width - 1).probability();
    }

    private List<Answer> answers() {
        return finished.entrySet().stream()
                .map(answer -> new Answer(answer.getKey(), Math.min(answer.getValue(), 1)))
                .sorted(Comparator.comparingDouble(Answer::probability).reversed())
                .limit(width)
                .toList();
    }
}
