package dev.coedpilot.inference.service;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.AnswerScorer;
import dev.coedpilot.engine.model.EditModel;
import dev.coedpilot.engine.model.LineModel;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.MaskedQuestion;
import dev.coedpilot.engine.model.Masking;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Passage;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.http.Deadline;
import dev.coedpilot.inference.http.Exchange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The transformer of a model service, which gets masks in place of secrets. Any thread may use it. */
public final class RemoteModel implements LineModel, EditModel, AnswerScorer {
    /** The service takes the job, but its model cannot read it. */
    public static final int UNREADABLE = 422;

    private static final int OK = 200;
    private static final int BUSY = 429;
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final int MAX_CAUSE = 200;

    private final ServiceAddress address;
    private final Masking masking;
    private final Exchange exchange;
    private final AtomicReference<Wait> unanswered = new AtomicReference<>(Wait.NONE);

    /** In {@link System#nanoTime}. */
    private record Wait(long length, long end) {
        static final Wait NONE = new Wait(0, 0);
    }

    /** The service cannot be used just now. The message is one line that names the cause. */
    public static final class Unavailable extends RuntimeException {
        private Unavailable(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    public RemoteModel(ServiceAddress address) {
        this(address, Masking.withoutFiles());
    }

    public RemoteModel(ServiceAddress address, Masking masking) {
        this.masking = masking;
        this.address = address;
        exchange = new Exchange(address.token(), address.timeout());
    }

    /** With the meter and the dependency model of {@code local}, which are called too often for a round trip. */
    public Models models(Models local) {
        return new Models(local.meter(), this, this, this, local.dependencies());
    }

    public Jobs.Model describe() {
        return read(
                send(deadline -> exchange.get(address.route(Jobs.MODEL), deadline), Cancellation.NEVER),
                Jobs.Model.class,
                model -> model.budget() > 0);
    }

    @Override
    public List<LineOdds> label(Prompt prompt, Window window) {
        return labelAll(List.of(new Passage(prompt, window)), Cancellation.NEVER)
                .get(0);
    }

    @Override
    public List<List<LineOdds>> labelAll(List<Passage> passages, Cancellation cancellation) {
        List<List<LineOdds>> labels = new ArrayList<>();
        while (labels.size() < passages.size()) {
            List<Passage> part =
                    passages.subList(labels.size(), Math.min(labels.size() + Jobs.MAX_WINDOWS, passages.size()));
            labels.addAll(read(
                            post(Jobs.LOCATE, Jobs.Locate.of(masking.hide(part)), cancellation),
                            Jobs.Labels.class,
                            body -> fit(body.labels(), part))
                    .labels());
        }
        return labels;
    }

    @Override
    public int batch() {
        return Jobs.MAX_WINDOWS;
    }

    private static boolean fit(List<List<LineOdds>> labels, List<Passage> passages) {
        return labels.stream()
                        .map(List::size)
                        .toList()
                        .equals(passages.stream()
                                .map(passage -> passage.window().lines().size())
                                .toList())
                && labels.stream()
                        .flatMap(List::stream)
                        .allMatch(odds -> isProbability(odds.insert()) && isProbability(odds.replace()));
    }

    @Override
    public List<Answer> answer(Question question, int count, Cancellation cancellation) {
        MaskedQuestion masked = masking.hide(question, List.of());
        return read(
                        post(Jobs.GENERATE, new Jobs.Generate(masked.question(), count), cancellation),
                        Jobs.Answers.class,
                        body -> body.answers().stream()
                                .allMatch(answer -> isProbability(answer.probability())
                                        && question.place().canTake(answer.lines())))
                .answers()
                .stream()
                .flatMap(answer -> masked.restore(answer).stream())
                .toList();
    }

    @Override
    public double probability(Question question, List<String> lines) {
        return probabilities(question, List.of(lines), Cancellation.NEVER).get(0);
    }

    @Override
    public List<Double> probabilities(Question question, List<List<String>> texts, Cancellation cancellation) {
        MaskedQuestion masked = masking.hide(question, texts);
        return read(
                        post(Jobs.SCORE, new Jobs.Score(masked.question(), masked.texts()), cancellation),
                        Jobs.Scores.class,
                        body -> body.probabilities().size() == texts.size()
                                && body.probabilities().stream().allMatch(RemoteModel::isProbability))
                .probabilities();
    }

    private static boolean isProbability(double value) {
        return value >= 0 && value <= 1;
    }

    private Exchange.Response post(String route, Object job, Cancellation cancellation) {
        String json = Jobs.write(job);
        Map<String, String> headers =
                Map.of("Prefer", "wait=" + address.timeout().toSeconds());
        Exchange.Response response =
                send(deadline -> exchange.post(address.route(route), json, headers, deadline), cancellation);
        if (response.status() == UNREADABLE) {
            throw new BadInputException(cause(response));
        }
        return response;
    }

    /**
     * The wait of a cancelled job counts against one that follows soon. A user who keeps typing would otherwise never
     * get to a time-out, and so never to the local model.
     */
    private Exchange.Response send(Function<Deadline, Exchange.Response> request, Cancellation cancellation) {
        long timeout = address.timeout().toNanos();
        Wait earlier = unanswered.getAndSet(Wait.NONE);
        long now = System.nanoTime();
        long start = now - earlier.end() > timeout ? now : now - earlier.length();
        try {
            return sendWhileBusy(request, new Deadline(start + timeout, cancellation));
        } catch (CancellationException e) {
            long end = System.nanoTime();
            unanswered.set(new Wait(Math.min(end - start, timeout), end));
            throw e;
        }
    }

    private Exchange.Response sendWhileBusy(Function<Deadline, Exchange.Response> request, Deadline deadline) {
        Exchange.Response response = sendOnce(request, deadline);
        while (response.status() == BUSY && deadline.leaves(RETRY.multipliedBy(2))) {
            deadline.pause(RETRY);
            response = sendOnce(request, deadline);
        }
        return response;
    }

    /** A job changes nothing there, so one whose connection broke can be sent again. */
    private Exchange.Response sendOnce(Function<Deadline, Exchange.Response> request, Deadline deadline) {
        for (boolean isFirst = true; ; isFirst = false) {
            try {
                return request.apply(deadline);
            } catch (Exchange.Silence silence) {
                if (!isFirst || !silence.isBroken()) {
                    throw new Unavailable(String.valueOf(silence.getMessage()), silence);
                }
            }
        }
    }

    private <T> T read(Exchange.Response response, Class<T> type, Predicate<T> isSound) {
        if (response.status() != OK) {
            throw new Unavailable(address + " answered " + response.status() + ": " + cause(response), null);
        }
        return parse(response, type)
                .filter(isSound)
                .orElseThrow(() -> new Unavailable(address + " does not answer as a model service does", null));
    }

    private String cause(Exchange.Response response) {
        return parse(response, Jobs.Refusal.class)
                .map(refusal -> address.token().isEmpty()
                        ? refusal.error()
                        : refusal.error().replace(address.token(), "***"))
                .map(cause ->
                        cause.substring(0, Math.min(cause.length(), MAX_CAUSE)).replaceAll("\\s+", " "))
                .orElse("no model service spoke");
    }

    private static <T> Optional<T> parse(Exchange.Response response, Class<T> type) {
        try {
            return Optional.of(Jobs.read(response.body(), type));
        } catch (BadInputException other) {
            return Optional.empty();
        }
    }
}
