package dev.coedpilot.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A small project and the user's edits to it, written as one text. {@code == path} starts a file. The first character
 * of every other line is a space, {@code -} or {@code +} for what the user removed or added, or a marker: {@code !}
 * for a line that should be replaced, and {@code >} for one that should be suggested at that place.
 */
public record Fixture(
        PredictionInput input, History history, Map<Place, List<String>> expected, Map<String, Text> finished) {
    public static Fixture of(String text) {
        Map<String, Text> files = new HashMap<>();
        Map<Place, List<String>> expected = new LinkedHashMap<>();
        Map<String, Text> finished = new HashMap<>();
        History history = History.EMPTY;
        for (String section : text.substring("== ".length()).split("\n== ", -1)) {
            String path = section.lines().findFirst().orElseThrow();
            List<String> marked = section.lines()
                    .skip(1)
                    .map(line -> line.isEmpty() ? " " : line)
                    .toList();
            files.put(path, withMarks(marked, " +!"));
            finished.put(path, withMarks(marked, " +>"));
            history = history.with(path, withMarks(marked, " -!"), files.get(path));
            String marks = marked.stream().map(line -> line.substring(0, 1)).collect(Collectors.joining());
            Pattern.compile("!+>*|>+").matcher(marks).results().forEach(run -> {
                int start = withMarks(marked.subList(0, run.start()), " +!").size();
                List<String> own = marked.subList(run.start(), run.end());
                expected.put(
                        new Place(
                                path,
                                new LineRange(start, start + withMarks(own, "!").size())),
                        withMarks(own, ">").lines());
            });
        }
        return new Fixture(new PredictionInput(new Snapshot(files), history.edits(), ""), history, expected, finished);
    }

    public Fixture describedAs(String description) {
        return new Fixture(
                new PredictionInput(input.snapshot(), input.edits(), description), history, expected, finished);
    }

    /** The one marked place. */
    public Place place() {
        assertThat(expected).hasSize(1);
        return expected.keySet().iterator().next();
    }

    /** Lines for a fixture that share no name with each other or with real code. */
    public static String filler(int count) {
        return IntStream.range(0, count)
                .mapToObj(line -> " z" + line + "q();\n")
                .collect(Collectors.joining());
    }

    private static Text withMarks(List<String> marked, String marks) {
        return new Text(marked.stream()
                .filter(line -> marks.indexOf(line.charAt(0)) >= 0)
                .map(line -> line.substring(1))
                .toList());
    }
}
