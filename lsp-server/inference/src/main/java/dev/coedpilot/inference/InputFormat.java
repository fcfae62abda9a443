package dev.coedpilot.inference;

import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.InputMeter;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.List;

/** The model's input, token for token as {@code encoding.py} in {@code models/training} defines it. */
final class InputFormat implements InputMeter {
    /** Leaves the cache room for the answers, as {@link Network#SLOTS_FOR_A_SEARCH} is fixed. */
    static final int MAX_QUESTION = 1536;

    private static final int MAX_PROMPT = 48;
    private static final int MAX_FILE_NAME = 10;
    private static final int MAX_CONTEXT_LINE = 32;
    private static final int MAX_WINDOW_LINE = 56;
    private static final int MAX_PRIOR_SIDE = 128;
    private static final int MAX_PRIORS = 6;
    private static final int MAX_PRIOR_TOKENS = 480;
    private static final int WHOLE = Integer.MAX_VALUE;

    private final Tokenizer tokenizer;

    InputFormat(Tokenizer tokenizer) {
        this.tokenizer = tokenizer;
    }

    List<Integer> prompt(Prompt prompt) {
        List<Integer> ids = new ArrayList<>(List.of(Tag.BOS.id));
        if (!prompt.description().isEmpty()) {
            ids.add(Tag.PROMPT.id);
            ids.addAll(first(MAX_PROMPT, tokenizer.encode(prompt.description())));
        }
        priorsThatFit(prompt.priors()).forEach(prior -> ids.addAll(prior(prior)));
        return ids;
    }

    List<Integer> window(Window window) {
        List<Integer> ids = new ArrayList<>(List.of(Tag.WINDOW.id));
        ids.addAll(fileName(window.path()));
        ids.add(Tag.CODE.id);
        for (Window.Line line : window.lines()) {
            if (line.edited()) {
                ids.add(Tag.EDITED.id);
            }
            ids.addAll(first(MAX_WINDOW_LINE, tokenizer.encode(line.text())));
            ids.add(Tag.MASK.id);
        }
        return ids;
    }

    /** A change up to where its new lines start. */
    List<Integer> question(Change change) {
        return question(change, WHOLE);
    }

    /** The reverse of {@link #answerLines}. */
    List<Integer> answer(List<String> lines) {
        List<Integer> ids = lines(Tag.ADD, lines, WHOLE);
        ids.add(Tag.END.id);
        return ids;
    }

    /** The lines of an answer, which is {@code (<add> line)* <end>}. */
    List<String> answerLines(List<Integer> answer) {
        List<String> lines = new ArrayList<>();
        int start = 1;
        for (int index = 1; index < answer.size(); index++) {
            if (answer.get(index) < Tag.COUNT) {
                lines.add(tokenizer.decode(answer.subList(start, index)));
                start = index + 1;
            }
        }
        return lines;
    }

    @Override
    public List<Change> priorsThatFit(List<Change> priors) {
        List<Change> fitting = new ArrayList<>();
        int room = MAX_PRIOR_TOKENS;
        for (Change prior : first(MAX_PRIORS, priors)) {
            int size = prior(prior).size();
            if (size <= room) {
                fitting.add(prior);
                room -= size;
            }
        }
        return fitting;
    }

    @Override
    public int tokens(Prompt prompt) {
        return prompt(prompt).size();
    }

    @Override
    public int tokens(Window window) {
        return window(window).size();
    }

    @Override
    public void requireRoomFor(Change place) {
        int size = question(place).size();
        if (size > MAX_QUESTION) {
            throw new BadInputException("these " + place.before().size() + " lines are " + size
                    + " tokens, and the model rewrites at most " + MAX_QUESTION + " at once");
        }
    }

    private List<Integer> prior(Change change) {
        List<Integer> answer = answer(first(MAX_PRIOR_SIDE, change.after()));
        List<Integer> ids = question(change, MAX_PRIOR_SIDE);
        ids.addAll(first(MAX_PRIOR_SIDE, answer));
        return ids;
    }

    private List<Integer> question(Change change, int maxDeleted) {
        List<Integer> ids = new ArrayList<>(List.of(Tag.EDIT.id));
        ids.addAll(fileName(change.path()));
        ids.addAll(lines(Tag.CTX, last(Change.LINES_ABOVE, change.above()), MAX_CONTEXT_LINE));
        ids.addAll(first(maxDeleted, lines(Tag.DEL, first(maxDeleted, change.before()), WHOLE)));
        ids.addAll(lines(Tag.CTX, first(Change.LINES_BELOW, change.below()), MAX_CONTEXT_LINE));
        ids.add(Tag.TO.id);
        return ids;
    }

    private List<Integer> fileName(String path) {
        return last(MAX_FILE_NAME, tokenizer.encode(FileName.of(path).name()));
    }

    private List<Integer> lines(Tag tag, List<String> lines, int maxTokens) {
        List<Integer> ids = new ArrayList<>();
        for (String line : lines) {
            ids.add(tag.id);
            ids.addAll(first(maxTokens, tokenizer.encode(line)));
        }
        return ids;
    }

    private static <T> List<T> first(int count, List<T> items) {
        return items.subList(0, Math.min(count, items.size()));
    }

    private static <T> List<T> last(int count, List<T> items) {
        return items.subList(Math.max(items.size() - count, 0), items.size());
    }
}
