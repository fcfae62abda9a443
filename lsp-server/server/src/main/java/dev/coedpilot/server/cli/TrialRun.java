package dev.coedpilot.server.cli;

import dev.coedpilot.engine.model.Answer;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.model.Prompt;
import dev.coedpilot.engine.model.Question;
import dev.coedpilot.engine.model.Window;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.DjlRuntime;
import dev.coedpilot.inference.LocalModel;
import dev.coedpilot.server.backend.LocalSetup;
import java.util.List;

/** Has the model follow one rename, since libraries that load can still fail to compute. */
final class TrialRun {
    private static final LineRange FIRST_LINE = new LineRange(0, 1);

    private TrialRun() {}

    /** Says where the model ran and what it wrote. */
    static String of(LocalSetup setup, LocalSetup.Choice choice) {
        try (LocalSetup.Loaded local = setup.load(choice)) {
            return local.model().device() + "; in a trial the model wrote `" + answer(local.model()) + "`"
                    + (local.note().isEmpty() ? "" : ". " + local.note());
        }
    }

    private static String answer(LocalModel model) {
        List<Answer> answers;
        try {
            answers = model.answer(afterARename(), 1, Cancellation.NEVER);
        } catch (RuntimeException e) {
            throw new BadInputException(failure(DjlRuntime.rootCause(e)), e);
        }
        if (answers.isEmpty() || Double.isNaN(answers.get(0).probability())) {
            throw new BadInputException(failure("it wrote no answer"));
        }
        return String.join(" ", answers.get(0).lines());
    }

    private static String failure(String cause) {
        return "the model loads but does not run: " + cause + "; try the pack that comes with CoEdPilot";
    }

    private static Question afterARename() {
        Text definition = Text.of("def fetch_book(isbn):\n    return shelves.get(isbn)\n");
        Text caller = Text.of("book = fetch_book(isbn)\n");
        return new Question(
                new Prompt(
                        "", List.of(Change.of("catalog.py", definition, FIRST_LINE, List.of("def load_book(isbn):")))),
                Window.of("loans.py", caller, FIRST_LINE, line -> false),
                Change.of("loans.py", caller, FIRST_LINE, List.of()));
    }
}
