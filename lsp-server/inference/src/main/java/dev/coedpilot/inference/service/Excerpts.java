package dev.coedpilot.inference.service;

import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.workspace.FileName;
import java.util.List;

/** Cuts input down to a little more than the model reads of it, so that a pasted file or a line of data stays at home. */
final class Excerpts {
    /** The model reads at most 128 tokens of any of these parts. */
    private static final int CHARACTERS = 4000;

    private static final int MAX_PRIORS = 6;
    /** The longest that the model has learned from. */
    private static final int MAX_WINDOW_LINES = 32;

    private Excerpts() {}

    static Prompt of(Prompt prompt) {
        return new Prompt(
                start(prompt.description()),
                prompt.priors().stream()
                        .limit(MAX_PRIORS)
                        .map(prior -> around(prior, start(prior.before()), start(prior.after())))
                        .toList());
    }

    static Window of(Window window) {
        Jobs.requireCount("lines in a window", window.lines().size(), MAX_WINDOW_LINES);
        return new Window(
                nameOf(window.path()),
                window.lines().stream()
                        .map(line -> new Window.Line(start(line.text()), line.edited()))
                        .toList());
    }

    static Question of(Question question) {
        return new Question(
                of(question.prompt()),
                of(question.window()),
                around(question.place(), question.place().before(), List.of()));
    }

    private static Change around(Change change, List<String> before, List<String> after) {
        return new Change(
                nameOf(change.path()),
                change.above().stream().map(Excerpts::start).toList(),
                before,
                change.below().stream().map(Excerpts::start).toList(),
                after);
    }

    private static String nameOf(String path) {
        return FileName.of(path).name();
    }

    private static List<String> start(List<String> lines) {
        int count = 0;
        for (int size = 0; count < lines.size() && size < CHARACTERS; count++) {
            size += lines.get(count).length() + 1;
        }
        return lines.subList(0, count).stream().map(Excerpts::start).toList();
    }

    private static String start(String text) {
        return text.substring(0, Math.min(text.length(), CHARACTERS));
    }
}
