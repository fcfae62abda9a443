package dev.coedpilot.engine.model;

import dev.coedpilot.engine.secrets.Masks;
import java.util.List;
import java.util.Optional;

/** A question that may leave the machine, with the texts to score for it and the way back for its answers. */
public final class MaskedQuestion {
    private final Question question;
    private final List<List<String>> texts;
    private final List<String> old;
    private final Masks masks;

    /** @param old the place's lines as they really are */
    MaskedQuestion(Question question, List<List<String>> texts, List<String> old, Masks masks) {
        this.question = question;
        this.texts = texts;
        this.old = old;
        this.masks = masks;
    }

    public Question question() {
        return question;
    }

    public List<List<String>> texts() {
        return texts;
    }

    /** With the values put back. Empty if it has a mask that is damaged, or one more often than the place had. */
    public Optional<Answer> restore(Answer answer) {
        List<String> lines = answer.lines().stream()
                .flatMap(line -> masks.restore(line).stream())
                .toList();
        return lines.size() == answer.lines().size() && masks.stayInPlace(old, lines)
                ? Optional.of(new Answer(lines, answer.probability()))
                : Optional.empty();
    }
}
