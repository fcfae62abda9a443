package dev.coedpilot.server.lsp;

import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.NoModel;
import dev.coedpilot.inference.LocalModel;
import java.nio.file.Path;

/**
 * Loaded models.
 *
 * @param release frees their native memory
 */
record Backend(Models models, Runnable release) {
    static final Backend NONE = new Backend(NoModel.MODELS, () -> {});

    static Backend load(Path pack) {
        LocalModel model = LocalModel.load(pack);
        return new Backend(model.models(), model::close);
    }
}
