package dev.coedpilot.engine.model;

import dev.coedpilot.engine.secrets.Masks;
import dev.coedpilot.engine.secrets.Secrets;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.FileName;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Masks the secrets in a job for a model that runs elsewhere. An excerpt may lack the key or the first line that gives
 * a secret away, so they are looked for in its whole file too. Any thread may use it.
 */
public final class Masking {
    /** The files of the largest job. */
    private static final int REMEMBERED = 256;

    /** How much of the file is put ahead of an edit's old lines. */
    private static final int LEAD_LINES = 100;

    /** No model reads more of a prior edit's side, so the rest is neither searched nor sent. */
    private static final int PRIOR_LINES = 200;

    private final Function<String, Optional<Text>> files;
    private final Map<String, Searched> searched = new RecentlyUsed<>(REMEMBERED);

    private record Searched(Text text, Secrets secrets) {}

    /** @param files the present text for a path, if it is known */
    public Masking(Function<String, Optional<Text>> files) {
        this.files = files;
    }

    /** For jobs that come from no project. */
    public static Masking withoutFiles() {
        return new Masking(path -> Optional.empty());
    }

    public List<Passage> hide(List<Passage> passages) {
        Masks masks = new Masks(Secrets.of(Stream.concat(
                        passages.stream().map(Passage::prompt).distinct().flatMap(this::secrets),
                        passages.stream().map(Passage::window).flatMap(this::secrets))
                .distinct()
                .toList()));
        Map<Prompt, Prompt> prompts = new HashMap<>();
        return passages.stream()
                .map(passage -> new Passage(
                        prompts.computeIfAbsent(passage.prompt(), prompt -> hide(prompt, masks)),
                        hide(passage.window(), masks)))
                .toList();
    }

    /** @param texts drafts for the question's place */
    public MaskedQuestion hide(Question question, List<List<String>> texts) {
        Change place = question.place();
        Stream<Change> drafts =
                texts.stream().map(lines -> new Change(place.path(), place.above(), List.of(), place.below(), lines));
        Masks masks = new Masks(Secrets.of(Stream.of(
                        secrets(question.prompt()),
                        secrets(question.window()),
                        Stream.concat(Stream.of(place), drafts).flatMap(this::secrets))
                .flatMap(Function.identity())
                .distinct()
                .toList()));
        return new MaskedQuestion(
                new Question(hide(question.prompt(), masks), hide(question.window(), masks), hide(place, masks)),
                texts.stream().map(masks::hide).toList(),
                place.before(),
                masks);
    }

    /** The secrets that a model could have read in a prior edit. */
    public static Secrets secretsOf(Change prior) {
        return secretsOf(start(prior), List.of());
    }

    private static Change start(Change prior) {
        return new Change(
                prior.path(),
                prior.above(),
                prior.before().stream().limit(PRIOR_LINES).toList(),
                prior.below(),
                prior.after().stream().limit(PRIOR_LINES).toList());
    }

    /** Those of both sides, each read in its own context. */
    private static Secrets secretsOf(Change change, List<String> lead) {
        return Secrets.of(Stream.of(change.before(), change.after())
                .map(side -> Stream.of(lead, change.above(), side, change.below())
                        .flatMap(List::stream)
                        .toList())
                .map(lines -> Secrets.in(change.path(), lines))
                .toList());
    }

    private Stream<Secrets> secrets(Prompt prompt) {
        return Stream.concat(
                Stream.of(Secrets.inProse(prompt.description())),
                prompt.priors().stream().map(Masking::start).flatMap(this::secrets));
    }

    private Stream<Secrets> secrets(Window window) {
        return Stream.of(
                inName(window.path()),
                inFile(window.path())
                        .orElseGet(() -> Secrets.in(
                                window.path(),
                                window.lines().stream().map(Window.Line::text).toList())));
    }

    private Stream<Secrets> secrets(Change change) {
        return Stream.of(
                inName(change.path()), inFile(change.path()).orElse(Secrets.NONE), secretsOf(change, leadOf(change)));
    }

    private static Secrets inName(String path) {
        return Secrets.inProse(FileName.of(path).name());
    }

    private synchronized Optional<Secrets> inFile(String path) {
        return files.apply(path)
                .map(text -> searched.compute(
                                path,
                                (unused, known) -> known != null && known.text().equals(text)
                                        ? known
                                        : new Searched(text, Secrets.in(path, text.lines())))
                        .secrets());
    }

    /** The lines ahead of a change's context, as they are now. Other edits may have changed either end of that. */
    private List<String> leadOf(Change change) {
        Text text = files.apply(change.path()).orElse(Text.EMPTY);
        int end = Collections.indexOfSubList(text.lines(), change.above());
        if (end < 0) {
            List<String> rest = change.after().isEmpty() ? change.below() : change.after();
            end = Collections.indexOfSubList(text.lines(), rest.subList(0, Math.min(rest.size(), Change.LINES_ABOVE)))
                    - change.above().size();
        }
        return text.lines(text.clamp(end - LEAD_LINES, end));
    }

    private static Prompt hide(Prompt prompt, Masks masks) {
        return new Prompt(
                masks.hide(prompt.description()),
                prompt.priors().stream().map(prior -> hide(start(prior), masks)).toList());
    }

    private static Window hide(Window window, Masks masks) {
        return new Window(
                masks.hide(window.path()),
                window.lines().stream()
                        .map(line -> new Window.Line(masks.hide(line.text()), line.edited()))
                        .toList());
    }

    private static Change hide(Change change, Masks masks) {
        return new Change(
                masks.hide(change.path()),
                masks.hide(change.above()),
                masks.hide(change.before()),
                masks.hide(change.below()),
                masks.hide(change.after()));
    }
}
