package dev.coedpilot.inference;

import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.predict.Predictor;
import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.engine.testing.ShippedPack;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;

/** Loads the model once for a test class, and skips each test where it cannot run. */
abstract class OnShippedModel {
    private static LocalModel model;

    @BeforeEach
    void loadOnce() {
        model = Objects.requireNonNullElseGet(model, () -> LocalModel.load(ShippedPack.toRun()));
    }

    @AfterAll
    static void unload() {
        Optional.ofNullable(model).ifPresent(LocalModel::close);
        model = null;
    }

    static Models models() {
        return model.models();
    }

    static Predictor predictor() {
        return new Predictor(model.models(), Tuning.DEFAULT);
    }
}
