package dev.coedpilot.bench.examples;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitHunk;
import dev.coedpilot.engine.index.Embeddings;
import dev.coedpilot.engine.index.Segments;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.text.Place;
import dev.coedpilot.engine.text.Text;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** For the embeddings: each hunk's words, and those of the segment that it lies in. */
final class SegmentExamples {
    private SegmentExamples() {}

    static void write(List<Commit> commits, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("repository\tcommit\tfile\tline\tedit\tsegment\n");
            for (Commit commit : commits) {
                for (CommitHunk hunk : commit.hunks()) {
                    Place place = hunk.place();
                    Text text = requireNonNull(commit.files().get(place.path()));
                    int start = place.range().start() / Segments.LINES * Segments.LINES;
                    out.write(String.join(
                                    "\t",
                                    commit.repository(),
                                    commit.id(),
                                    Integer.toString(place.path().hashCode()),
                                    Integer.toString(start),
                                    buckets(Change.of(place.path(), text, place.range(), hunk.lines())
                                            .allLines()),
                                    buckets(text.lines(text.clamp(start, start + Segments.LINES))))
                            + "\n");
                }
            }
        }
    }

    private static String buckets(List<String> lines) {
        return IntStream.of(Embeddings.buckets(lines))
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(" "));
    }
}
