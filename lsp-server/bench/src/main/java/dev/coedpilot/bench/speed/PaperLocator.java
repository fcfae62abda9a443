package dev.coedpilot.bench.speed;

import ai.djl.Device;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Activation;
import ai.djl.nn.SequentialBlock;
import ai.djl.nn.transformer.TransformerEncoderBlock;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.training.ParameterStore;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.inference.DjlRuntime;

/**
 * Does the arithmetic of the paper's line locator: an encoder of RoBERTa-base's size over windows of ten lines, each padded
 * to 512 tokens as its authors do. The weights are random, which changes no time, and all windows cost the same.
 */
final class PaperLocator implements AutoCloseable {
    private static final int WINDOW_LINES = 10;
    private static final int TOKENS = 512;
    private static final int LAYERS = 12;
    private static final int WIDTH = 768;
    private static final int HEADS = 12;
    private static final Shape WINDOW = new Shape(1, TOKENS, WIDTH);

    private final int threads;
    private final NDManager weights;
    private final SequentialBlock encoder = new SequentialBlock();

    PaperLocator(int threads) {
        this.threads = threads;
        DjlRuntime.start();
        weights = NDManager.newBaseManager(Device.cpu(), "PyTorch");
        for (int layer = 0; layer < LAYERS; layer++) {
            encoder.add(new TransformerEncoderBlock(WIDTH, HEADS, 4 * WIDTH, 0, Activation::gelu));
        }
        encoder.initialize(weights, DataType.FLOAT32, WINDOW);
        readWindow(); // The first is slower.
    }

    static int windowsIn(Text file) {
        return (file.size() + WINDOW_LINES - 1) / WINDOW_LINES;
    }

    void readWindow() {
        JniUtils.setNumThreads(threads);
        JniUtils.setGradMode(false);
        try (NDManager scope = weights.newSubManager()) {
            encoder.forward(new ParameterStore(scope, false), new NDList(scope.randomNormal(WINDOW)), false);
        }
    }

    @Override
    public void close() {
        weights.close();
    }
}
