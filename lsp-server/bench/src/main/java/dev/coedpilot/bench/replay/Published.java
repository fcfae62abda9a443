package dev.coedpilot.bench.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.FileName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results that TRACE's authors published for each commit of their test set, as {@code LANGUAGE/SYSTEM/*.jsonl}. */
public record Published(Path results) {
    private static final List<String> SYSTEMS = List.of("coedpilot", "trace");
    private static final List<Integer> RANKS = List.of(1, 3, 5);

    /** A Markdown table of each system's figures on these commits. */
    public List<String> rows(Set<String> commitIds) throws IOException {
        List<String> rows = new ArrayList<>(List.of(
                "| Published | Commits | Steps | hit@1 | hit@3 | hit@5 |", "| --- | --- | --- | --- | --- | --- |"));
        for (String system : SYSTEMS) {
            List<JsonNode> commits = records(system).stream()
                    .filter(commit -> commitIds.contains(
                            FileName.of(commit.path("commit_url").asText()).name()))
                    .toList();
            List<Ratio> hits = RANKS.stream().map(rank -> hits(commits, rank)).toList();
            rows.add("| %s | %s | %s | %s |"
                    .formatted(
                            system,
                            commits.size(),
                            hits.get(0).whole(),
                            hits.stream()
                                    .map(ratio -> ratio.shown(100, "%.0f%%") + " (" + ratio.interval(100, "%.0f") + ")")
                                    .collect(Collectors.joining(" | "))));
        }
        return rows;
    }

    private static Ratio hits(List<JsonNode> commits, int rank) {
        String field = "num_match_@" + rank;
        return Ratio.of(
                commits,
                commit -> commit.path(field)
                        .valueStream()
                        .filter(step -> step.asInt() > 0)
                        .count(),
                commit -> commit.path(field).size());
    }

    private List<JsonNode> records(String system) throws IOException {
        List<JsonNode> records = new ArrayList<>();
        try (Stream<Path> files = Files.walk(results)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".jsonl")
                            && path.resolveSibling("").endsWith(system))
                    .toList()) {
                records.addAll(new ObjectMapper()
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(file.toFile())
                        .readAll());
            }
        }
        if (records.isEmpty()) {
            throw new BadInputException("no results of " + system + " under " + results);
        }
        return records;
    }
}
