package dev.coedpilot.bench;

import dev.coedpilot.engine.coordinate.Predictor;
import dev.coedpilot.engine.coordinate.Tuning;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.LocalModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.eclipse.jgit.api.errors.GitAPIException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark's command line. */
@Command(
        name = "coedpilot-bench",
        description = "Replays commits hunk by hunk and scores the predictions.",
        showDefaultValues = true)
public final class ReplayCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "CLONE", description = "Git working trees, which are only read.")
    List<Path> clones = List.of();

    @Option(names = "--commits", description = "How many commits of each, from the newest back.")
    int commits = 20;

    @Option(names = "--scope", description = "project or changed: the files that are searched.")
    Replay.Scope scope = Replay.Scope.PROJECT;

    @Option(names = "--message", description = "Give the commit message as the description.")
    boolean withMessage;

    @Option(names = "--budget", description = "Tokens for one answer.")
    int budget = Tuning.DEFAULT.budget();

    @Option(names = "--model", description = "The model pack.")
    Path pack = Path.of("models", "pack");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "warn");
        System.exit(new CommandLine(new ReplayCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((error, command, parsed) -> {
                    command.getErr()
                            .println("coedpilot-bench: "
                                    + (error instanceof BadInputException ? error.getMessage() : error));
                    return 2;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, GitAPIException {
        try (LocalModel model = LocalModel.load(pack)) {
            Replay replay = new Replay(
                    new Predictor(model.models(), new Tuning(Tuning.DEFAULT.threshold(), budget)), scope, withMessage);
            System.out.println(Scores.HEADER);
            List<Step> all = new ArrayList<>();
            for (Path clone : clones) {
                try (CommitPicker picker = new CommitPicker(clone)) {
                    List<Step> steps = picker.commits()
                            .limit(commits)
                            .flatMap(commit -> replay.of(commit).stream())
                            .toList();
                    System.out.println(
                            new Scores(String.valueOf(clone.toRealPath().getFileName()), steps).row());
                    all.addAll(steps);
                }
            }
            System.out.println(new Scores("all", all).row());
        }
        return 0;
    }
}
