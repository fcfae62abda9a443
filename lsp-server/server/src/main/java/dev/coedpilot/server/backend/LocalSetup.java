package dev.coedpilot.server.backend;

import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.LocalModel;
import dev.coedpilot.inference.ModelPack;
import dev.coedpilot.inference.Placement;
import dev.coedpilot.inference.gpu.Libtorch;
import dev.coedpilot.inference.gpu.Probe;
import dev.coedpilot.server.settings.ComputeSettings;
import dev.coedpilot.server.settings.Settings;
import java.nio.file.Path;
import java.util.Optional;

/** All that decides which model is loaded on this machine, and where. */
public record LocalSetup(Path pack, ComputeSettings.Device device, Optional<Path> libtorch) {
    public static final String UNPREPARED = "no CUDA runtime is prepared; run `coedpilot cuda --install`";
    private static final String FOREIGN_LIBRARIES = "PYTORCH_LIBRARY_PATH";

    /** @param note as in {@link Backend} */
    public record Choice(Placement placement, String note) {}

    public record Loaded(LocalModel model, String note) implements AutoCloseable {
        public Backend backend() {
            return Backend.of(model).noting(note);
        }

        @Override
        public void close() {
            model.close();
        }
    }

    public static LocalSetup of(Settings settings) {
        return new LocalSetup(
                settings.model(),
                settings.compute().device(),
                settings.compute().libtorch());
    }

    public LocalSetup onProcessor() {
        return new LocalSetup(pack, ComputeSettings.Device.CPU, libtorch);
    }

    public static String withoutGpu(String cause) {
        return "The model runs on the processor, not on a GPU: " + cause.replaceFirst("\\.$", "") + ".";
    }

    /** @throws BadInputException if the model cannot run, or not on the device that was asked for */
    public Loaded load() {
        return load(choose());
    }

    /** It loads nothing into this process. */
    public Choice choose() {
        try {
            return new Choice(gpu().orElse(Placement.CPU), "");
        } catch (BadInputException e) {
            ModelPack.open(pack); // Its faults are not the GPU's.
            return insteadOfGpu(e);
        }
    }

    public Loaded load(Choice choice) {
        if (!choice.placement().isOnGpu()) {
            requireSafeLibraries();
        }
        try {
            return new Loaded(LocalModel.load(pack, choice.placement()), choice.note());
        } catch (BadInputException e) {
            if (!choice.placement().isOnGpu()) {
                throw e;
            }
            return load(insteadOfGpu(e));
        }
    }

    private Choice insteadOfGpu(BadInputException fault) {
        if (device == ComputeSettings.Device.GPU) {
            throw new BadInputException("the device is gpu, but none can be used: " + fault.getMessage(), fault);
        }
        return new Choice(Placement.CPU, withoutGpu(String.valueOf(fault.getMessage())));
    }

    /** Empty if the user wants none, or has set none up. */
    private Optional<Placement> gpu() {
        if (device == ComputeSettings.Device.CPU) {
            return Optional.empty();
        }
        Optional<Path> folder = cudaLibraries();
        if (folder.isEmpty() && device == ComputeSettings.Device.GPU) {
            throw new BadInputException(UNPREPARED);
        }
        folder.flatMap(own -> Probe.faultOfGpu(pack, new Libtorch(own))).ifPresent(cause -> {
            throw new BadInputException(cause);
        });
        return folder.map(Placement::gpu);
    }

    /** The folder that the user has named or prepared. */
    private Optional<Path> cudaLibraries() {
        return libtorch.or(CudaRuntime.ofUser()::noted).map(Path::toAbsolutePath);
    }

    /** Containers for machine learning set this variable for their own PyTorch, and DJL obeys it. */
    public void requireSafeLibraries() {
        if (System.getenv(FOREIGN_LIBRARIES) != null) {
            Probe.faultOfProcessor(pack).ifPresent(cause -> {
                ModelPack.open(pack); // Its faults are not the libraries'.
                throw new BadInputException("cannot load the PyTorch native libraries: " + cause + "; unset "
                        + FOREIGN_LIBRARIES + ", which makes DJL pass over the libraries that come with CoEdPilot");
            });
        }
    }
}
