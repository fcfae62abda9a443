package dev.coedpilot.engine.features;

import dev.coedpilot.engine.fitted.Features;
import dev.coedpilot.engine.text.FileLine;

/** Computes one group of the features of a line. It adds the same names for every line. */
interface FeatureExtractor {
    void describe(FileLine fileLine, Features features);
}
