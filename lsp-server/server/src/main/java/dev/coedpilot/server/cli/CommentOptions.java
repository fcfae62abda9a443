package dev.coedpilot.server.cli;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.review.ReviewRequest;
import dev.coedpilot.engine.review.UnifiedHunk;
import dev.coedpilot.engine.text.LineRange;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.server.review.JsonLines;
import dev.coedpilot.server.review.PullRequestComments;
import dev.coedpilot.server.review.ReviewThread;
import dev.coedpilot.server.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The three ways in which {@code refine} takes comments. */
final class CommentOptions {
    private static final Pattern LINES = Pattern.compile("([1-9]\\d{0,8})(?:-([1-9]\\d{0,8}))?");
    private static final Path STDIN = Path.of("-");

    @Option(names = "--file", paramLabel = "FILE", description = "The file that --comment is on.")
    @Nullable
    Path file;

    @Option(
            names = "--line",
            paramLabel = "N[-M]",
            description = "The commented lines. Without them they are looked for.")
    @Nullable
    String lines;

    @Option(names = "--comment", paramLabel = "TEXT", description = "One review comment, in Markdown.")
    @Nullable
    String comment;

    @Option(
            names = "--hunk",
            paramLabel = "DIFF",
            description = "The text of the hunk under review. Default: the last change of the lines in git.")
    @Nullable
    String hunk;

    @Option(
            names = "--comments",
            paramLabel = "FILE",
            description = "A pull request's review comments, as gh api prints them; - for stdin.")
    @Nullable
    Path comments;

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "Any folder of the working tree that --comments is about. Default: the current one.")
    @Nullable
    Path folder;

    @Option(
            names = "--batch",
            paramLabel = "FILE",
            description = "JSON lines with code and comment, each answered by one line; - for stdin.")
    @Nullable
    Path batch;

    /** @param skipped for each comment that cannot be placed, a line with the cause */
    record Placed(ReviewedFolder folder, List<ReviewRequest> requests, List<String> skipped) {}

    void check() {
        boolean isSingle = Stream.of(file, lines, comment, hunk).anyMatch(Objects::nonNull);
        if (Stream.of(isSingle, comments != null, batch != null)
                        .filter(Boolean::booleanValue)
                        .count()
                != 1) {
            throw new BadInputException("give either --file with --comment, or --comments, or --batch (see --help)");
        }
        if (isSingle && (file == null || comment == null)) {
            throw new BadInputException((file == null ? "--file" : "--comment") + " is missing");
        }
        if (folder != null && comments == null) {
            throw new BadInputException("--dir goes only with --comments");
        }
    }

    void readBatch(Terminal terminal, Consumer<JsonLines.Line> each) throws IOException {
        if (STDIN.equals(batch)) {
            JsonLines.read(terminal.in(), each);
        } else {
            JsonLines.read(requireNonNull(batch), each);
        }
    }

    Placed place(Terminal terminal, Settings settings) throws IOException {
        if (file != null) {
            ReviewedFolder project = ReviewedFolder.around(file, settings);
            return new Placed(
                    project,
                    List.of(project.request(
                            file,
                            requireNonNull(comment),
                            Optional.ofNullable(lines).map(CommentOptions::range),
                            Optional.ofNullable(hunk).map(UnifiedHunk::parse))),
                    List.of());
        }
        PullRequestComments read = STDIN.equals(comments)
                ? PullRequestComments.read(terminal.in(), "stdin")
                : PullRequestComments.read(requireNonNull(comments));
        ReviewedFolder project = new ReviewedFolder(Objects.requireNonNullElse(folder, Path.of(".")), settings);
        List<ReviewRequest> requests = new ArrayList<>();
        List<String> skipped = new ArrayList<>(read.skipped());
        for (ReviewThread thread : read.threads()) {
            try {
                requests.add(project.request(thread));
            } catch (BadInputException e) {
                skipped.add(thread.place() + ": " + e.getMessage());
            }
        }
        return new Placed(project, requests, skipped);
    }

    private static LineRange range(String text) {
        Matcher numbers = LINES.matcher(text);
        if (numbers.matches()) {
            int first = Integer.parseInt(numbers.group(1));
            int last = numbers.group(2) == null ? first : Integer.parseInt(numbers.group(2));
            if (first <= last) {
                return new LineRange(first - 1, last);
            }
        }
        throw new BadInputException("--line must be N or N-M, counted from 1 and with N at most M, not " + text);
    }
}
