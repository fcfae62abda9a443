package dev.coedpilot.bench.finish.check;

import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.util.Map;

/** @param index from 0 */
public record Line(String path, int index) {
    public boolean isIn(Place place) {
        return place.path().equals(path) && place.range().contains(index);
    }

    public Place place() {
        return new Place(path, new LineRange(index, index + 1));
    }

    /** Empty past the end of the file, where a compiler may report too. */
    public String textIn(Map<String, Text> files) {
        Text text = files.getOrDefault(path, Text.EMPTY);
        return index < text.size() ? text.line(index) : "";
    }

    @Override
    public String toString() {
        return path + ":" + (index + 1);
    }
}
