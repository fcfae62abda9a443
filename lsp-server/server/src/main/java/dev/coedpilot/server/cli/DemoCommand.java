package dev.coedpilot.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.history.History;
import dev.coedpilot.engine.history.PredictionInput;
import dev.coedpilot.engine.predict.Suggestion;
import dev.coedpilot.engine.rank.Location;
import dev.coedpilot.engine.symbols.Findings;
import dev.coedpilot.engine.symbols.KnownInput;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.Snapshot;
import dev.coedpilot.server.backend.Engine;
import dev.coedpilot.server.finish.KnownWork;
import dev.coedpilot.server.report.ListedPlace;
import dev.coedpilot.server.report.Results;
import dev.coedpilot.server.report.ResultsText;
import dev.coedpilot.server.report.TextReport;
import dev.coedpilot.server.settings.Settings;
import dev.coedpilot.syntax.Languages;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "demo", description = "Makes one edit in a copy of a small example project, and shows the follow-ups.")
final class DemoCommand implements Callable<Integer> {
    private static final List<String> FILES = List.of(
            "Checkout.java", "Config.java", "Connection.java", "Mailer.java", "Newsletter.java", "PasswordReset.java");
    private static final String EDITED_FILE = "Mailer.java";
    private static final LineRange EDITED_LINES = new LineRange(6, 8);
    private static final List<String> NEW_LINES = List.of(
            "    public Mailer(String host, int port) {", "        this.connection = new Connection(host, port);");

    private final Terminal terminal;

    @Mixin
    SettingsOptions options;

    DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Settings settings = options.settings();
        Map<String, Text> files = new HashMap<>();
        FILES.forEach(name -> files.put(name, bundled(name)));
        Text before = bundled(EDITED_FILE);
        Text after = before.replace(EDITED_LINES, NEW_LINES);
        Snapshot unedited = new Snapshot(files);
        files.put(EDITED_FILE, after);
        PredictionInput input = new PredictionInput(
                        new Snapshot(files),
                        History.EMPTY.with(EDITED_FILE, before, after).edits(),
                        "")
                .parsedBy(Languages.sources());

        Findings findings =
                KnownWork.of(new KnownInput(unedited, input.snapshot())).find();
        Results known = Results.of(findings, fix -> Optional.empty(), OptionalInt.empty());
        try (Engine engine = terminal.engine(settings, terminal.llm(settings))) {
            terminal.printResults(out -> {
                TextReport report = new TextReport(out, terminal.coloured());
                report.heading("In a project of " + FILES.size() + " files, you give the constructor in " + EDITED_FILE
                        + " a parameter:");
                report.diff(before, EDITED_LINES, NEW_LINES);
                out.println();
                List<Suggestion> guesses = engine.predict(predictor -> predictor
                        .suggestions(
                                findings.narrow(input), location -> isWorthShowing(location, known), Cancellation.NEVER)
                        .toList());
                ResultsText.write(
                        report,
                        known.withGuesses(ListedPlace.guessed(guesses, input.snapshot())),
                        input.snapshot(),
                        /* advises= */ true);
                out.println("Try it on your own uncommitted changes: coedpilot suggest DIR");
            });
        }
        return Cli.SUCCESS;
    }

    private static boolean isWorthShowing(Location guess, Results known) {
        return guess.flagged()
                || known.unresolved().stream().anyMatch(open -> open.place().collidesWith(guess.place()));
    }

    private static Text bundled(String name) {
        try (InputStream in = requireNonNull(DemoCommand.class.getResourceAsStream("demo/" + name))) {
            return Text.of(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
