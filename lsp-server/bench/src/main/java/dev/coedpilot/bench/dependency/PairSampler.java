package dev.coedpilot.bench.dependency;

import dev.coedpilot.bench.dependency.References.Label;
import dev.coedpilot.bench.dependency.References.Reference;
import dev.coedpilot.engine.model.DependencyModel.Pair;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Token;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws labelled pairs of pieces from one project. */
final class PairSampler {
    record Example(Pair pair, Label firstOnSecond, Label secondOnFirst) {}

    private static final int MAX_EDIT_LINES = 15;
    private static final int MAX_CANDIDATE_LINES = 10;

    /** Ends the search in a project that is too small to hold two pieces. */
    private static final int ATTEMPTS_PER_PAIR = 20;

    private final References references;
    private final Random random;
    private final List<Reference> uses = new ArrayList<>();
    private final Map<String, List<String>> files = new HashMap<>();
    private final Map<String, List<Line>> mentions = new HashMap<>();
    private final Map<String, List<Line>> declarations = new HashMap<>();

    PairSampler(Path folder, References references, Random random) throws IOException {
        this.references = references;
        this.random = random;
        for (Reference reference : references.resolved()) {
            if (!files.containsKey(reference.use().path())) {
                read(folder, reference.use().path());
            }
            if (reference.use().equals(reference.declaration())) {
                put(declarations, reference.name(), reference.use());
            } else if (references.isAnalysed(reference.declaration().path())) {
                uses.add(reference);
            }
        }
    }

    private void read(Path folder, String path) throws IOException {
        List<String> lines = new String(Files.readAllBytes(folder.resolve(path)), StandardCharsets.UTF_8)
                .lines()
                .toList();
        files.put(path, lines);
        for (Token token : Lexer.tokens(lines)) {
            if (token.isName() && token.zone() != Token.Zone.COMMENT) {
                put(mentions, token.text(), new Line(path, token.line()));
            }
        }
    }

    List<Example> sample(int count) {
        return Stream.generate(this::draw)
                .limit(uses.isEmpty() ? 0 : (long) count * ATTEMPTS_PER_PAIR)
                .flatMap(Optional::stream)
                .limit(count)
                .toList();
    }

    private Optional<Example> draw() {
        Reference use = pick(uses);
        List<Line> namesakes = mentions.getOrDefault(use.name(), List.of());
        int kind = random.nextInt(100);
        List<Line> partners;
        if (kind < 30) {
            partners = List.of(use.declaration());
        } else if (kind < 50) {
            partners = namesakes.stream()
                    .filter(line -> line.path().equals(use.use().path()))
                    .toList();
        } else if (kind < 75) {
            partners = namesakes;
        } else if (kind < 90) {
            partners = declarations.getOrDefault(use.name(), List.of());
        } else {
            partners = List.of(pick(references.resolved()).use());
        }
        if (partners.isEmpty()) {
            return Optional.empty();
        }
        return random.nextBoolean() ? example(use.use(), pick(partners)) : example(pick(partners), use.use());
    }

    private Optional<Example> example(Line inEdit, Line inCandidate) {
        List<Line> edit = around(inEdit, random.nextInt(4) == 0 ? 1 : 1 + random.nextInt(MAX_EDIT_LINES));
        List<Line> candidate = around(inCandidate, random.nextBoolean() ? 1 : 1 + random.nextInt(MAX_CANDIDATE_LINES));
        if (!edit.contains(inEdit) || !candidate.contains(inCandidate) || !Collections.disjoint(edit, candidate)) {
            return Optional.empty();
        }
        return Optional.of(new Example(
                new Pair(text(edit), text(candidate)),
                references.depends(edit, candidate),
                references.depends(candidate, edit)));
    }

    private List<Line> around(Line line, int length) {
        int start = Math.max(line.index() - random.nextInt(length), 0);
        return IntStream.range(start, Math.min(start + length, file(line).size()))
                .mapToObj(index -> new Line(line.path(), index))
                .toList();
    }

    private List<String> text(List<Line> lines) {
        return lines.stream().map(line -> file(line).get(line.index())).toList();
    }

    private List<String> file(Line line) {
        return files.getOrDefault(line.path(), List.of());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static void put(Map<String, List<Line>> byName, String name, Line line) {
        byName.computeIfAbsent(name, added -> new ArrayList<>()).add(line);
    }
}
