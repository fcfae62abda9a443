package dev.coedpilot.inference;

import ai.djl.MalformedModelException;
import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.AnswerScorer;
import dev.coedpilot.engine.model.EditModel;
import dev.coedpilot.engine.model.LineModel;
import dev.coedpilot.engine.model.LineOdds;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** A model pack running on this machine's processor. Use it from one thread, and close it to free its native memory. */
public final class LocalModel implements LineModel, EditModel, AnswerScorer, AutoCloseable {
    /** The longest input and answer that the model was trained on. */
    private static final int TRAINED_TOKENS = 1280;

    /** Leaves the cache room for the answers, as {@link Network#SLOTS} is fixed. */
    private static final int MAX_QUESTION_TOKENS = 1536;

    /** How much longer than the old text an answer may be. */
    private static final int GROWTH_TOKENS = 128;

    private final Tokenizer tokenizer;
    private final TorchModule module;
    private final InputFormat format;
    private final Network network;
    private final LocalDependencyModel dependencies;

    private LocalModel(Tokenizer tokenizer, TorchModule module, Precision precision) {
        this.tokenizer = tokenizer;
        this.module = module;
        format = new InputFormat(tokenizer);
        network = new Network(module, precision);
        dependencies = LocalDependencyModel.load();
    }

    /** @throws BadInputException if the pack is missing or damaged, or this machine cannot run it */
    public static LocalModel load(Path packFolder) {
        return load(packFolder, Precision.PACKED16);
    }

    static LocalModel load(Path packFolder, Precision precision) {
        ModelPack pack = ModelPack.open(packFolder);
        DjlRuntime.start();
        try {
            return new LocalModel(new Tokenizer(pack.tokenizer()), new TorchModule(pack.network()), precision);
        } catch (IOException | MalformedModelException | RuntimeException | LinkageError e) {
            throw new BadInputException(
                    "cannot load the model pack at " + packFolder + ": " + DjlRuntime.rootCause(e), e);
        }
    }

    /** Where and how it runs, for people. */
    public String device() {
        int threads = DjlRuntime.threads();
        return "cpu, " + threads + (threads == 1 ? " thread, " : " threads, ") + network.precision().nameInPack
                + " weights";
    }

    public Models models() {
        return new Models(format, this, this, this, dependencies);
    }

    @Override
    public List<LineOdds> label(Prompt prompt, Window window) {
        return network.label(format.prompt(prompt), format.window(window));
    }

    @Override
    public List<Answer> answer(Question question, int count, Cancellation cancellation) {
        String old = String.join("", question.place().before());
        return BeamSearch.run(
                network.continuations(input(question)),
                count,
                format.question(question.place()).size() + GROWTH_TOKENS,
                tokens -> Optional.of(format.answerLines(tokens)).filter(lines -> isClean(lines, old)),
                cancellation);
    }

    @Override
    public double probability(Question question, List<String> lines) {
        List<Integer> answer = format.answer(lines);
        return answer.size() > MAX_QUESTION_TOKENS
                ? 0
                : Math.exp(DoubleStream.of(network.logProbabilities(input(question), answer))
                        .sum());
    }

    private List<Integer> input(Question question) {
        List<Integer> place = format.question(question.place());
        if (place.size() > MAX_QUESTION_TOKENS) {
            throw new BadInputException("these " + question.place().before().size() + " lines are " + place.size()
                    + " tokens, and the model rewrites at most " + MAX_QUESTION_TOKENS + " at once");
        }
        List<Integer> input = context(question, TRAINED_TOKENS - 2 * place.size());
        input.addAll(place);
        return input;
    }

    /** The prompt and the window, with the oldest priors but one left out where a long place needs their room. */
    private List<Integer> context(Question question, int room) {
        List<Integer> window = format.window(question.window());
        Prompt prompt = question.prompt();
        while (prompt.priors().size() > 1 && format.tokens(prompt) + window.size() > room) {
            prompt = new Prompt(
                    prompt.description(),
                    prompt.priors().subList(1, prompt.priors().size()));
        }
        List<Integer> ids = format.prompt(prompt);
        ids.addAll(window);
        return ids;
    }

    /** Tokens are bytes, so they can spell half a character, a line end or some other control character. */
    private static boolean isClean(List<String> lines, String old) {
        return String.join("", lines)
                .chars()
                .filter(character -> character == '\uFFFD' || (character != '\t' && Character.isISOControl(character)))
                .allMatch(character -> old.indexOf(character) >= 0);
    }

    @Override
    public void close() {
        module.close();
        tokenizer.close();
        dependencies.close();
    }
}
