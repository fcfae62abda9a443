package dev.coedpilot.engine.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** The model that comes with the project. */
public final class ShippedPack {
    public static final Path MODELS = Path.of(System.getProperty("models.directory"));
    public static final Path FOLDER = MODELS.resolve("pack");

    private ShippedPack() {}

    /** Skips the test on a platform for which the build took no native libraries. */
    public static Path toRun() {
        assumeTrue(
                ShippedPack.class.getResource("/native/lib/pytorch.properties") != null,
                "DJL has no PyTorch for this platform");
        return FOLDER;
    }
}
