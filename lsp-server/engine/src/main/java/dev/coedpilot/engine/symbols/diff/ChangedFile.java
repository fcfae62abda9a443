package dev.coedpilot.engine.symbols.diff;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Diff;
import dev.coedpilot.engine.text.Hunk;
import dev.coedpilot.engine.text.Text;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A file's baseline and its present text, with their tokens aligned. The two may have different paths. */
public final class ChangedFile {
    /** Aligning takes the square of this in time, and code that differs in more tokens at a stretch is new anyway. */
    private static final int MAX_DIFFERENCE = 6_000;

    private final SourceFile before;
    private final SourceFile now;
    private final Cancellation cancellation;
    private final Map<Node, Node> keptAs = new HashMap<>();
    private final Map<Node, Node> keptFrom = new HashMap<>();
    private final Map<Node, Run> runs = new HashMap<>();
    private final Map<Node, Node> respelled = new LinkedHashMap<>();
    private final Map<Node, Node> respelledFrom = new HashMap<>();

    /** The first of each stretch of kept tokens, by where it started in the baseline. */
    private final NavigableMap<Integer, Node> stretches = new TreeMap<>();

    /** Tokens that were written in place of others, by where both start. */
    record Run(int oldOffset, int newOffset) {}

    ChangedFile(SourceFile before, SourceFile now, Cancellation cancellation) {
        this.cancellation = cancellation;
        this.before = before;
        this.now = now;
        List<Node> oldTokens = before.root().tokens();
        List<Node> newTokens = now.root().tokens();
        int oldNext = 0;
        int newNext = 0;
        // Lines first, as they anchor better than tokens do.
        for (Hunk hunk : Diff.between(before.text(), now.text(), cancellation).hunks()) {
            int oldStart =
                    firstFrom(oldTokens, oldNext, before.lineStart(hunk.before().start()));
            int newStart =
                    firstFrom(newTokens, newNext, now.lineStart(hunk.after().start()));
            align(oldTokens.subList(oldNext, oldStart), newTokens.subList(newNext, newStart));
            oldNext = firstFrom(
                    oldTokens, oldStart, before.lineStart(hunk.before().end()));
            newNext = firstFrom(newTokens, newStart, now.lineStart(hunk.after().end()));
            align(oldTokens.subList(oldStart, oldNext), newTokens.subList(newStart, newNext));
        }
        align(oldTokens.subList(oldNext, oldTokens.size()), newTokens.subList(newNext, newTokens.size()));
    }

    private static int firstFrom(List<Node> tokens, int index, int offset) {
        int first = index;
        while (first < tokens.size() && tokens.get(first).start() < offset) {
            first++;
        }
        return first;
    }

    private void align(List<Node> old, List<Node> present) {
        if (old.size() + present.size() > MAX_DIFFERENCE && difference(old, present) > MAX_DIFFERENCE) {
            return;
        }
        int oldNext = 0;
        int newNext = 0;
        for (Hunk hunk : Diff.between(texts(old), texts(present), cancellation).hunks()) {
            keep(
                    old.subList(oldNext, hunk.before().start()),
                    present.subList(newNext, hunk.after().start()));
            oldNext = hunk.before().end();
            newNext = hunk.after().end();
            replace(
                    old.subList(hunk.before().start(), oldNext),
                    present.subList(hunk.after().start(), newNext));
        }
        keep(old.subList(oldNext, old.size()), present.subList(newNext, present.size()));
    }

    /** How many tokens of either the other lacks, in whatever order. */
    private static int difference(List<Node> old, List<Node> present) {
        Map<String, Integer> surplus = new HashMap<>();
        old.forEach(token -> surplus.merge(token.text(), 1, Integer::sum));
        present.forEach(token -> surplus.merge(token.text(), -1, Integer::sum));
        return surplus.values().stream().mapToInt(Math::abs).sum();
    }

    private static Text texts(List<Node> tokens) {
        return new Text(tokens.stream().map(Node::text).toList());
    }

    private void keep(List<Node> old, List<Node> present) {
        if (!old.isEmpty()) {
            stretches.put(old.get(0).start(), present.get(0));
        }
        for (int index = 0; index < old.size(); index++) {
            keptAs.put(old.get(index), present.get(index));
            keptFrom.put(present.get(index), old.get(index));
        }
    }

    private void replace(List<Node> old, List<Node> present) {
        if (old.isEmpty() || present.isEmpty()) {
            return;
        }
        Run run = new Run(old.get(0).start(), present.get(0).start());
        Stream.concat(old.stream(), present.stream()).forEach(token -> runs.put(token, run));
        for (int index = 0; index < old.size() && old.size() == present.size(); index++) {
            Node was = old.get(index);
            Node is = present.get(index);
            if (was.isName() && is.isName() && !is.hasText(was.text())) {
                respelled.put(was, is);
                respelledFrom.put(is, was);
            }
        }
    }

    public SourceFile before() {
        return before;
    }

    public SourceFile now() {
        return now;
    }

    public boolean isMoved() {
        return !before.path().equals(now.path());
    }

    /** What a token of the baseline is now, if it was left as it was. */
    public Optional<Node> keptAs(Node old) {
        return Optional.ofNullable(keptAs.get(old));
    }

    public Optional<Node> keptFrom(Node present) {
        return Optional.ofNullable(keptFrom.get(present));
    }

    /** The present line of a token of the baseline, or else of the next one that was kept. */
    public int presentLineOf(Node old) {
        return keptAs(old)
                .or(() ->
                        Optional.ofNullable(stretches.ceilingEntry(old.start())).map(Map.Entry::getValue))
                .map(token -> now.lineOf(token.start()))
                .orElse(Math.max(now.text().size() - 1, 0));
    }

    /** The names that others were written over, one for one. */
    public Map<Node, Node> respelled() {
        return Collections.unmodifiableMap(respelled);
    }

    /** The name that a present one was written over. */
    public Optional<Node> respelledFrom(Node present) {
        return Optional.ofNullable(respelledFrom.get(present));
    }

    /** What a token of either text has in common with those that it replaced or was replaced by; empty if there are none. */
    Optional<Run> runOf(Node token) {
        return Optional.ofNullable(runs.get(token));
    }

    /** A grammar may fail on valid code, so only more errors than before mean that something is half typed. */
    public boolean hasNewErrors() {
        return now.errors().size() > before.errors().size();
    }
}
