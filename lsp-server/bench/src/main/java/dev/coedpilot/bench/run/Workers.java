package dev.coedpilot.bench.run;

import dev.coedpilot.bench.git.Commit;
import dev.coedpilot.engine.model.Models;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.LocalModel;
import dev.coedpilot.inference.Placement;
import dev.coedpilot.inference.gpu.Libtorch;
import dev.coedpilot.inference.gpu.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command line's choice of model and threads. */
public final class Workers {
    private static final int REPORT_EVERY = 50;
    private static final int BATCH = 8;

    @Option(names = "--model", description = "The model pack.")
    Path pack = Path.of("models", "pack");

    @Option(names = "--jobs", description = "How many commits to work on at once.")
    int jobs = 1;

    @Option(
            names = "--libtorch",
            paramLabel = "FOLDER",
            description = "Run on a GPU, with these CUDA libraries of PyTorch.")
    @Nullable
    Path libtorch;

    @Option(names = "--cache", paramLabel = "FOLDER", description = "Keep the transformer's outputs here.")
    @Nullable
    Path cacheFolder;

    /** @param cacheHits how many outputs have come from the cache so far */
    public record Worker(Models models, LongSupplier cacheHits) {}

    /**
     * The results in the order of the commits.
     *
     * @param setUp makes one thread's job
     */
    public <T> List<T> map(List<Commit> commits, Function<Worker, Function<Commit, T>> setUp) throws IOException {
        if (jobs < 1) {
            throw new BadInputException("--jobs must be at least 1");
        }
        if (jobs > 1) {
            // A model yields cores to other processes, but not to its neighbours in this one.
            System.getProperties().putIfAbsent("ai.djl.pytorch.num_threads", "1");
        }
        List<LocalModel> models = new ArrayList<>();
        ExecutorService threads = Executors.newFixedThreadPool(jobs);
        try {
            IntStream.range(0, jobs).forEach(job -> models.add(load()));
            try (ModelCache cache = openCache()) {
                Map<Integer, T> results = new ConcurrentSkipListMap<>();
                Queue<List<Integer>> batches = batches(commits);
                CompletableFuture.allOf(models.stream()
                                .map(model -> CompletableFuture.runAsync(
                                        () -> work(setUp.apply(worker(model, cache)), commits, batches, results),
                                        threads))
                                .toArray(CompletableFuture<?>[]::new))
                        .join();
                return List.copyOf(results.values());
            }
        } finally {
            threads.shutdown();
            models.forEach(LocalModel::close);
        }
    }

    public boolean hasCache() {
        return cacheFolder != null;
    }

    /** Runs a job on one model. */
    public <T> T with(Function<Models, T> job) throws IOException {
        try (LocalModel model = load();
                ModelCache cache = openCache()) {
            return job.apply(worker(model, cache).models());
        }
    }

    private LocalModel load() {
        if (libtorch == null) {
            return LocalModel.load(pack);
        }
        Probe.faultOfGpu(pack, new Libtorch(libtorch)).ifPresent(cause -> {
            throw new BadInputException(cause);
        });
        return LocalModel.load(pack, Placement.gpu(libtorch));
    }

    private @Nullable ModelCache openCache() throws IOException {
        return cacheFolder == null
                ? null
                : new ModelCache(
                        cacheFolder, Files.readString(pack.resolve("manifest.json")) + (libtorch == null ? "" : "gpu"));
    }

    private static Worker worker(LocalModel model, @Nullable ModelCache cache) {
        AtomicLong hits = new AtomicLong();
        return new Worker(
                cache == null ? model.models() : cache.around(model.models(), hits::incrementAndGet), hits::get);
    }

    /** The commits' numbers, a few of one repository at a time, so that a thread can keep most of its index. */
    private static Queue<List<Integer>> batches(List<Commit> commits) {
        Deque<List<Integer>> batches = new ConcurrentLinkedDeque<>();
        for (int index = 0; index < commits.size(); index++) {
            if (index % BATCH == 0
                    || !commits.get(index)
                            .repository()
                            .equals(commits.get(index - 1).repository())) {
                batches.add(new ArrayList<>());
            }
            batches.getLast().add(index);
        }
        return batches;
    }

    private static <T> void work(
            Function<Commit, T> job, List<Commit> commits, Queue<List<Integer>> batches, Map<Integer, T> results) {
        for (List<Integer> batch = batches.poll(); batch != null; batch = batches.poll()) {
            for (int index : batch) {
                Commit commit = commits.get(index);
                try {
                    results.put(index, job.apply(commit));
                } catch (RuntimeException e) {
                    batches.clear();
                    throw new IllegalStateException(
                            "failed on " + commit.repository() + " " + commit.id() + ": " + e, e);
                }
                if ((index + 1) % REPORT_EVERY == 0) {
                    System.err.println(index + 1 + " of " + commits.size() + " commits");
                }
            }
        }
    }
}
