package dev.coedpilot.server.backend;

import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.inference.LocalModel;

/**
 * Models that are ready for use.
 *
 * @param device {@code cpu}, {@code gpu} or {@code remote}
 * @param budget the tokens that they can read for one answer in good time
 * @param note why a faster back end is not in use; empty if the user has set up none
 * @param release frees their native memory
 */
public record Backend(Models models, String device, int budget, String note, Runnable release) {
    public static final Backend NONE = onProcessor(Models.none(), () -> {});

    /** Room for 256 windows. */
    private static final int GPU_BUDGET = 40_000;

    public static Backend onProcessor(Models models, Runnable release) {
        return new Backend(models, "cpu", Tuning.DEFAULT.budget(), "", release);
    }

    public static Backend of(LocalModel model) {
        return model.placement().isOnGpu()
                ? new Backend(model.models(), "gpu", GPU_BUDGET, "", model::close)
                : onProcessor(model.models(), model::close);
    }

    public boolean isOnGpu() {
        return device.equals("gpu");
    }

    public Backend noting(String more) {
        return new Backend(models, device, budget, (more + " " + note).strip(), release);
    }
}
