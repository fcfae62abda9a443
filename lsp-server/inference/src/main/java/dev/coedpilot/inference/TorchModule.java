package dev.coedpilot.inference;

import ai.djl.Device;
import ai.djl.engine.Engine;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValue;
import ai.djl.pytorch.jni.IValueUtils;
import ai.djl.pytorch.jni.JniUtils;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A loaded TorchScript file, whose methods can be called. It owns its native memory and that of its scopes. */
final class TorchModule implements AutoCloseable {
    private final PtNDManager manager;
    private final PtSymbolBlock block;
    private final Cores cores;

    /** From a stream, as on Windows libtorch cannot open a path that is not ASCII. */
    static TorchModule load(Path file, Device device, Cores cores) throws IOException {
        try (InputStream archive = Files.newInputStream(file)) {
            return new TorchModule(archive, device, cores);
        }
    }

    TorchModule(InputStream archive, Device device, Cores cores) throws IOException {
        this.cores = cores;
        manager = (PtNDManager) Engine.getEngine("PyTorch").newBaseManager(device);
        try {
            // DJL's Model would make a temporary folder for each stream, which a kill leaves behind.
            block = JniUtils.loadModule(manager, archive, /* mapLocation= */ true, /* hasSize= */ false);
        } catch (IOException | RuntimeException e) {
            manager.close();
            throw e;
        }
    }

    /** Tensors live until their scope is closed. */
    NDManager newScope() {
        return manager.newSubManager();
    }

    /** Calls a method that returns a tensor, which then belongs to {@code scope}. */
    NDArray tensor(NDManager scope, String method, Object... arguments) {
        try (IValue result = call(method, arguments)) {
            return result.toTensor((PtNDManager) scope);
        }
    }

    void run(String method, Object... arguments) {
        call(method, arguments).close();
    }

    private IValue call(String method, Object... arguments) {
        cores.claim();
        // Both hold for the calling thread only. The optimiser slows the first calls down and gains nothing here.
        JniUtils.setGraphExecutorOptimize(false);
        JniUtils.setGradMode(false);
        IValue[] inputs = Stream.of(arguments).map(TorchModule::wrap).toArray(IValue[]::new);
        try {
            return IValueUtils.runMethod(block, method, inputs);
        } finally {
            // No scope owns an IValue, and the garbage collector does not free one.
            Stream.of(inputs).forEach(IValue::close);
        }
    }

    private static IValue wrap(Object value) {
        if (value instanceof PtNDArray array) {
            return IValue.from(array);
        } else if (value instanceof Integer number) {
            return IValue.from(number.longValue());
        } else if (value instanceof Boolean flag) {
            return IValue.from(flag.booleanValue());
        }
        return IValue.from((String) value);
    }

    @Override
    public void close() {
        manager.close();
    }
}
