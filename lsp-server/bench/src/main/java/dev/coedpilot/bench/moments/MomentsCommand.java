package dev.coedpilot.bench.moments;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.coedpilot.bench.git.Clone;
import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.bench.git.CommitSource;
import dev.coedpilot.bench.run.Workers;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes gzipped JSON, one commit on each line, newest first. */
@Command(
        name = "moments",
        description = "Writes moments of commits to train the transformer on.",
        showDefaultValues = true)
public final class MomentsCommand implements Callable<Integer> {
    private static final double MIXED = 0.1;
    private static final ObjectMapper JSON =
            JsonMapper.builder().disable(MapperFeature.AUTO_DETECT_IS_GETTERS).build();

    @Option(names = "--out", required = true, description = "The file to write.")
    Path out = Path.of("moments.jsonl.gz");

    @Option(names = "--projects", description = "The share of commits whose shortlist is of the whole project.")
    double projectShare = 1;

    @Mixin
    CommitSource source = new CommitSource();

    @Mixin
    Workers workers = new Workers();

    @Override
    public Integer call() throws IOException {
        if (!(projectShare >= 0 && projectShare <= 1)) {
            throw new BadInputException("--projects must be from 0 to 1");
        }
        List<Clone> clones = source.open();
        try (OutputStream file = Files.newOutputStream(out)) {
            List<Commit> commits = source.pick(clones, source.withHunks(1, MIXED)).stream()
                    .filter(MomentsCommand::hasShortLines)
                    .toList();
            for (byte[] member : workers.<byte[]>map(commits, worker -> {
                Miner miner = new Miner(worker.models().dependencies(), projectShare);
                return commit -> packed(miner.mine(commit));
            })) {
                file.write(member);
            }
            return 0;
        } finally {
            clones.forEach(Clone::close);
        }
    }

    /** A stretch cuts longer ones, and an answer must not be learned from a cut question. */
    private static boolean hasShortLines(Commit commit) {
        return commit.hunks().stream()
                .flatMap(target -> Stream.concat(
                        target.lines().stream(),
                        requireNonNull(commit.files().get(target.place().path()))
                                .lines(target.place().range())
                                .stream()))
                .allMatch(line -> line.length() <= Stretch.MAX_LINE_CHARACTERS);
    }

    /** Gzip members can be joined, so that all of a repository's commits fit into memory until they are written. */
    private static byte[] packed(Miner.MinedCommit commit) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            zipped.write(JSON.writeValueAsBytes(commit));
            zipped.write('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
