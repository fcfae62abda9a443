package dev.coedpilot.inference;

import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import dev.coedpilot.engine.model.LineOdds;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The transformer with its key/value cache. It reads only what an input adds to the start of the one before. */
final class Network {
    /** 12 KB each: the longest input, and ten beams of a long answer. */
    static final int SLOTS = 5120;

    private static final Logger LOG = LoggerFactory.getLogger(Network.class);

    private final TorchModule module;
    private final Precision precision;
    private final NDArray cache;

    /** The tokens whose keys and values fill the first slots. */
    private List<Integer> cached = List.of();

    /** The network lives as long as the module. */
    Network(TorchModule module, Precision precision) {
        this.module = module;
        this.precision = prepare(module, precision);
        cache = module.tensor(module.newScope(), "new_cache", SLOTS);
    }

    private static Precision prepare(TorchModule module, Precision wanted) {
        try {
            module.run("prepare", wanted.nameInPack);
            return wanted;
        } catch (EngineException e) {
            LOG.debug("This processor cannot run {}", wanted, e);
            module.run("prepare", Precision.FP32.nameInPack);
            return Precision.FP32;
        }
    }

    Precision precision() {
        return precision;
    }

    /** The odds for each {@code <mask>} of the window. */
    List<LineOdds> label(List<Integer> prompt, List<Integer> window) {
        List<Integer> input = Stream.concat(prompt.stream(), window.stream()).toList();
        try (NDManager scope = module.newScope()) {
            int reused = Math.min(sharedStart(input), prompt.size());
            NDArray states = read(scope, input, reused);
            long[] marks = IntStream.range(prompt.size(), input.size())
                    .filter(index -> input.get(index) == Tag.MASK.id)
                    .mapToLong(index -> index - reused)
                    .toArray();
            float[] logs = module.tensor(scope, "lines", states, scope.create(new long[][] {marks}))
                    .toFloatArray();
            return IntStream.range(0, marks.length)
                    .mapToObj(line -> new LineOdds(
                            Math.exp(logs[3 * line]), Math.exp(logs[3 * line + 1]), Math.exp(logs[3 * line + 2])))
                    .toList();
        }
    }

    /** The tree is good until the next call of this network. */
    TokenTree continuations(List<Integer> input) {
        try (NDManager scope = module.newScope()) {
            int reused = Math.min(sharedStart(input), input.size() - 1);
            NDArray states = read(scope, input, reused);
            return new Tree(input.size(), nextTokens(scope, states, input.size() - 1L - reused)[0]);
        }
    }

    /** The log-probability of each token of an answer, all read in one pass. */
    double[] logProbabilities(List<Integer> question, List<Integer> answer) {
        List<Integer> input = Stream.concat(question.stream(), answer.stream().limit(answer.size() - 1L))
                .toList();
        try (NDManager scope = module.newScope()) {
            int reused = Math.min(sharedStart(input), question.size() - 1);
            NDArray states = read(scope, input, reused);
            float[][] next = nextTokens(
                    scope,
                    states,
                    LongStream.range(question.size() - 1L - reused, (long) input.size() - reused)
                            .toArray());
            return IntStream.range(0, answer.size())
                    .mapToDouble(token -> next[token][answer.get(token)])
                    .toArray();
        }
    }

    private int sharedStart(List<Integer> input) {
        int shared = 0;
        while (shared < Math.min(input.size(), cached.size())
                && input.get(shared).equals(cached.get(shared))) {
            shared++;
        }
        return shared;
    }

    /** The states of the tokens from {@code past} on. */
    private NDArray read(NDManager scope, List<Integer> input, int past) {
        cached = input.subList(0, past); // What still holds if the call fails midway.
        int count = input.size() - past;
        byte[] visible = new byte[count * input.size()];
        for (int token = 0; token < count; token++) {
            Arrays.fill(visible, token * input.size(), token * input.size() + past + token + 1, (byte) 1);
        }
        long[] ids = input.stream().skip(past).mapToLong(id -> id).toArray();
        NDArray states =
                forward(scope, ids, LongStream.range(past, input.size()).toArray(), visible, past);
        cached = input;
        return states;
    }

    private NDArray forward(NDManager scope, long[] ids, long[] positions, byte[] visible, int past) {
        NDArray mask = scope.create(
                ByteBuffer.wrap(visible), new Shape(1, ids.length, (long) past + ids.length), DataType.BOOLEAN);
        return module.tensor(
                scope,
                "forward",
                scope.create(new long[][] {ids}),
                scope.create(new long[][] {positions}),
                mask,
                cache,
                past,
                true);
    }

    private float[][] nextTokens(NDManager scope, NDArray states, long... rows) {
        float[] all =
                module.tensor(scope, "log_probs", states, scope.create(rows)).toFloatArray();
        int vocabulary = all.length / rows.length;
        float[][] byRow = new float[rows.length][];
        Arrays.setAll(byRow, row -> Arrays.copyOfRange(all, row * vocabulary, (row + 1) * vocabulary));
        return byRow;
    }

    /** All nodes share the input's slots. Each takes one more slot, and sees only itself and its ancestors. */
    private final class Tree implements TokenTree {
        private final float[] root;
        private int position;
        private int usedSlots;

        /** For each node of the last level, a 1 at every slot that it sees. */
        private byte[][] seen;

        Tree(int inputSize, float[] root) {
            this.root = root;
            position = inputSize;
            usedSlots = inputSize;
            seen = new byte[1][inputSize];
            Arrays.fill(seen[0], (byte) 1);
        }

        @Override
        public float[] root() {
            return root;
        }

        @Override
        public boolean hasRoomFor(int nodes) {
            return usedSlots + nodes <= SLOTS;
        }

        @Override
        public float[][] grow(int[] parents, int[] tokens) {
            int past = usedSlots;
            usedSlots += tokens.length;
            byte[][] level = new byte[tokens.length][];
            ByteBuffer visible = ByteBuffer.allocate(tokens.length * usedSlots);
            for (int node = 0; node < tokens.length; node++) {
                level[node] = Arrays.copyOf(seen[parents[node]], usedSlots);
                level[node][past + node] = 1;
                visible.put(level[node]);
            }
            seen = level;
            long[] positions = new long[tokens.length];
            Arrays.fill(positions, position++);
            try (NDManager scope = module.newScope()) {
                NDArray states =
                        forward(scope, IntStream.of(tokens).asLongStream().toArray(), positions, visible.array(), past);
                return nextTokens(
                        scope, states, LongStream.range(0, tokens.length).toArray());
            }
        }
    }
}
