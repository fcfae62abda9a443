package dev.coedpilot.engine.model;

import dev.coedpilot.engine.text.Cancellation;
import java.util.ArrayList;
import java.util.List;

/** Tells which lines of a window need a change. */
@FunctionalInterface
public interface LineModel {
    /** One entry for each line of the window. */
    List<LineOdds> label(Prompt prompt, Window window);

    /** The same for all the windows of an answer, which a back end may read side by side. */
    default List<List<LineOdds>> labelAll(List<Passage> passages, Cancellation cancellation) {
        List<List<LineOdds>> labels = new ArrayList<>();
        for (Passage passage : passages) {
            cancellation.check();
            labels.add(label(passage.prompt(), passage.window()));
        }
        return labels;
    }

    /** How many windows are worth asking about at once. A cancellation loses those of the call that it ends. */
    default int batch() {
        return 1;
    }
}
