package dev.coedpilot.inference;

import ai.djl.Device;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import dev.coedpilot.engine.model.DependencyModel;
import dev.coedpilot.engine.model.DependencyModel.Dependence;
import dev.coedpilot.engine.model.DependencyModel.Pair;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The dependency model on this machine's processor. Use it from one thread, and close it to free its native memory. */
public final class LocalDependencyModel implements DependencyModel, AutoCloseable {
    private static final String RESOURCE = "fitted/dependency.pt";

    /** Bounds the native memory of one call. */
    private static final int BATCH_PAIRS = 512;

    private final TorchModule module;

    private LocalDependencyModel(TorchModule module) {
        this.module = module;
    }

    /** @throws BadInputException if the build lacks the model, or this machine cannot run it */
    public static LocalDependencyModel load() {
        DjlRuntime.start();
        return load(new Cores());
    }

    static LocalDependencyModel load(Cores cores) {
        try (InputStream archive = LocalDependencyModel.class.getResourceAsStream("/" + RESOURCE)) {
            if (archive == null) {
                throw new IOException("it is not in this build");
            }
            return new LocalDependencyModel(new TorchModule(archive, Device.cpu(), cores));
        } catch (IOException | RuntimeException | LinkageError e) {
            throw new BadInputException("cannot load " + RESOURCE + ": " + DjlRuntime.rootCause(e), e);
        }
    }

    @Override
    public List<Dependence> between(List<Pair> pairs) {
        List<Dependence> all = new ArrayList<>(pairs.size());
        for (int start = 0; start < pairs.size(); start += BATCH_PAIRS) {
            all.addAll(score(pairs.subList(start, Math.min(start + BATCH_PAIRS, pairs.size()))));
        }
        return all;
    }

    private List<Dependence> score(List<Pair> pairs) {
        DependencyInput input = new DependencyInput(pairs);
        int[] links = input.links();
        if (links.length == 0) {
            return Collections.nCopies(pairs.size(), Dependence.NONE);
        }
        try (NDManager scope = module.newScope()) {
            float[] probabilities = module.tensor(
                            scope,
                            "forward",
                            table(scope, input.occurrences(), DependencyInput.OCCURRENCE_WIDTH),
                            table(scope, links, DependencyInput.LINK_WIDTH),
                            pairs.size())
                    .toFloatArray();
            List<Dependence> scores = new ArrayList<>(pairs.size());
            for (int pair = 0; pair < pairs.size(); pair++) {
                scores.add(new Dependence(probabilities[2 * pair], probabilities[2 * pair + 1]));
            }
            return scores;
        }
    }

    private static NDArray table(NDManager scope, int[] cells, int width) {
        return scope.create(cells, new Shape(cells.length / width, width));
    }

    @Override
    public void close() {
        module.close();
    }
}
