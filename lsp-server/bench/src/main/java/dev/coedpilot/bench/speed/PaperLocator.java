package dev.coedpilot.bench.speed;

import ai.djl.Device;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Activation;
import ai.djl.nn.core.Linear;
import ai.djl.nn.norm.LayerNorm;
import ai.djl.pytorch.jni.JniUtils;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.inference.DjlRuntime;
import java.util.List;
import java.util.stream.Stream;

/**
 * Does the arithmetic of the paper's line locator: an encoder of RoBERTa-base's size over windows of ten lines, each padded
 * to 512 tokens as its authors do. The weights are random, which changes no time, and all windows cost the same.
 * It leaves out the choice of prior edits, and is about as fast as PyTorch's own RoBERTa (0.72 to 0.94 s for a window,
 * against 0.68 to 0.90 s).
 */
final class PaperLocator implements AutoCloseable {
    private static final int WINDOW_LINES = 10;
    private static final int TOKENS = 512;
    private static final int LAYERS = 12;
    private static final int WIDTH = 768;
    private static final int HEADS = 12;
    private static final Shape WINDOW = new Shape(TOKENS, WIDTH);

    private final int threads;
    private final NDManager weights;
    private final List<Layer> layers;

    private record Dense(NDArray weight, NDArray bias) {
        NDArray of(NDArray input) {
            return Linear.linear(input, weight, bias).head();
        }
    }

    /** Written out, as DJL's own encoder block takes a third longer than PyTorch's RoBERTa, which would flatter us. */
    private record Layer(Dense query, Dense key, Dense value, Dense out, Dense up, Dense down, NDArray gain) {
        NDArray of(NDArray input) {
            NDArray attention = heads(query.of(input).muli(Math.sqrt((double) HEADS / WIDTH)))
                    .matMul(heads(key.of(input)).swapAxes(1, 2))
                    .softmax(-1)
                    .matMul(heads(value.of(input)));
            NDArray attended =
                    normal(out.of(attention.swapAxes(0, 1).reshape(WINDOW)).addi(input));
            return normal(down.of(Activation.gelu(up.of(attended))).addi(attended));
        }

        private static NDArray heads(NDArray states) {
            return states.reshape(TOKENS, HEADS, WIDTH / HEADS).swapAxes(0, 1);
        }

        private NDArray normal(NDArray states) {
            return LayerNorm.layerNorm(states, new Shape(WIDTH), gain, gain, 1e-5f)
                    .head();
        }
    }

    PaperLocator(int threads) {
        this.threads = threads;
        DjlRuntime.start();
        weights = NDManager.newBaseManager(Device.cpu(), "PyTorch");
        layers = Stream.generate(() -> new Layer(
                        dense(WIDTH, WIDTH),
                        dense(WIDTH, WIDTH),
                        dense(WIDTH, WIDTH),
                        dense(WIDTH, WIDTH),
                        dense(WIDTH, 4 * WIDTH),
                        dense(4 * WIDTH, WIDTH),
                        weights.ones(new Shape(WIDTH))))
                .limit(LAYERS)
                .toList();
        readWindow(); // The first is slower.
    }

    private Dense dense(int inputs, int outputs) {
        return new Dense(
                weights.randomNormal(new Shape(outputs, inputs)).muli(0.02f), weights.zeros(new Shape(outputs)));
    }

    static int windowsIn(Text file) {
        return (file.size() + WINDOW_LINES - 1) / WINDOW_LINES;
    }

    void readWindow() {
        JniUtils.setNumThreads(threads);
        JniUtils.setGradMode(false);
        try (NDManager scope = weights.newSubManager()) {
            NDArray states = scope.randomNormal(WINDOW);
            for (Layer layer : layers) {
                // Each layer's memory is used again by the next, as in Python.
                try (NDManager own = scope.newSubManager()) {
                    states.attach(own);
                    states = own.ret(layer.of(states));
                }
            }
        }
    }

    @Override
    public void close() {
        weights.close();
    }
}
