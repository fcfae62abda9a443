package dev.coedpilot.inference;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.text.Cancellation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the most probable answers of the form {@code (<add> line)* <end>}. */
final class BeamSearch {
    private static final Comparator<Beam> BEST_FIRST =
            Comparator.comparingDouble(Beam::logProbability).reversed();

    private final int width;
    private final int maxTokens;
    private final Function<List<Integer>, Optional<List<String>>> decoder;

    /** By text, since several runs of tokens can spell the same one. */
    private final Map<List<String>, Double> finished = new LinkedHashMap<>();

    /** @param parent the number of the beam that it extends */
    private record Beam(List<Integer> tokens, double logProbability, int parent) {
        int lastToken() {
            return tokens.get(tokens.size() - 1);
        }
    }

    private BeamSearch(int width, int maxTokens, Function<List<Integer>, Optional<List<String>>> decoder) {
        this.width = width;
        this.maxTokens = maxTokens;
        this.decoder = decoder;
    }

    /**
     * Up to {@code width} distinct answers, best first.
     *
     * @param decoder gives an answer's lines, or nothing to refuse it
     */
    static List<Answer> run(
            TokenTree tree,
            int width,
            int maxTokens,
            Function<List<Integer>, Optional<List<String>>> decoder,
            Cancellation cancellation) {
        return new BeamSearch(width, maxTokens, decoder).search(tree, cancellation);
    }

    private List<Answer> search(TokenTree tree, Cancellation cancellation) {
        List<Beam> beams = extend(List.of(new Beam(List.of(), 0, 0)), new float[][] {tree.root()});
        for (int length = 1; !beams.isEmpty() && length < maxTokens && tree.hasRoomFor(beams.size()); length++) {
            cancellation.check();
            int[] parents = beams.stream().mapToInt(Beam::parent).toArray();
            beams = extend(
                    beams,
                    tree.grow(parents, beams.stream().mapToInt(Beam::lastToken).toArray()));
        }
        // The model's real answer was cut off if a beam still beats them all, and the rest are stumps of it.
        double unfinished = beams.isEmpty() ? 0 : Math.exp(beams.get(0).logProbability());
        List<Answer> answers = answers();
        return answers.isEmpty() || answers.get(0).probability() < unfinished ? List.of() : answers;
    }

    /** Ends each beam as an answer, and gives the best ways to go on instead. */
    private List<Beam> extend(List<Beam> beams, float[][] next) {
        List<Beam> longer = new ArrayList<>();
        for (int number = 0; number < beams.size(); number++) {
            Beam beam = beams.get(number);
            for (int token : likeliest(next[number], beam.tokens().isEmpty())) {
                List<Integer> tokens =
                        Stream.concat(beam.tokens().stream(), Stream.of(token)).toList();
                longer.add(new Beam(tokens, beam.logProbability() + next[number][token], number));
            }
        }
        longer.sort(BEST_FIRST);
        List<Beam> kept = new ArrayList<>();
        for (Beam beam : longer) {
            // Probability only falls as a beam grows, so one that is behind enough answers now stays behind.
            if (kept.size() == width || Math.exp(beam.logProbability()) <= probabilityToBeat()) {
                break;
            }
            if (beam.lastToken() == Tag.END.id) {
                decoder.apply(beam.tokens())
                        .ifPresent(lines -> finished.merge(lines, Math.exp(beam.logProbability()), Double::sum));
            } else {
                kept.add(beam);
            }
        }
        return kept;
    }

    /** The best tokens that the form of an answer allows. That leaves out {@code <keep>}, as options were asked for. */
    private List<Integer> likeliest(float[] logProbabilities, boolean atStart) {
        PriorityQueue<Integer> best = new PriorityQueue<>(Comparator.comparingDouble(token -> logProbabilities[token]));
        for (int token = Tag.COUNT; token < logProbabilities.length && !atStart; token++) {
            if (best.size() < width) {
                best.add(token);
            } else if (logProbabilities[token] > logProbabilities[best.element()]) {
                best.remove();
                best.add(token);
            }
        }
        return Stream.concat(Stream.of(Tag.ADD.id, Tag.END.id), best.stream()).toList();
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
