package dev.coedpilot.bench.dependency;

import dev.coedpilot.bench.dependency.PairSampler.Example;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Token;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.inference.DependencyInput;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes the file that {@code dependency_data.py} reads, so that the features are computed by one program only. */
@Command(
        name = "dependency-pairs",
        description = "Writes labelled pairs for the dependency model.",
        showDefaultValues = true)
public final class DependencyPairsCommand implements Callable<Integer> {
    private static final int BATCH_PAIRS = 256;

    /** The two labels, then the counts of the names in both pieces and in either. */
    private static final int PAIR_WIDTH = 4;

    @Parameters(
            arity = "1..*",
            paramLabel = "FOLDER",
            description = "Projects, each with its references in FOLDER.tsv.")
    List<Path> folders = List.of();

    @Option(names = "--pairs", description = "How many from each project.")
    int pairs = 10_000;

    @Option(names = "--out", description = "The file to write.")
    Path out = Path.of("dependency.pairs");

    @Override
    public Integer call() throws IOException {
        Random random = new Random(0);
        List<Example> examples = new ArrayList<>();
        for (Path folder : folders) {
            References references = new References(Files.readAllLines(Path.of(folder + ".tsv")));
            List<Example> drawn = new PairSampler(folder, references, random).sample(pairs);
            if (drawn.isEmpty()) {
                throw new BadInputException("no pairs can be drawn from the references in " + folder + ".tsv");
            }
            examples.addAll(drawn);
        }
        Collections.shuffle(examples, random);
        try (var file = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(out)))) {
            for (int start = 0; start < examples.size(); start += BATCH_PAIRS) {
                writeBatch(file, examples.subList(start, Math.min(start + BATCH_PAIRS, examples.size())));
            }
        }
        System.out.println("Wrote " + examples.size() + " pairs to " + out);
        return 0;
    }

    private static void writeBatch(DataOutputStream file, List<Example> batch) throws IOException {
        DependencyInput input =
                new DependencyInput(batch.stream().map(Example::pair).toList());
        writeTable(file, input.occurrences(), DependencyInput.OCCURRENCE_WIDTH);
        writeTable(file, input.links(), DependencyInput.LINK_WIDTH);
        writeTable(
                file, batch.stream().flatMapToInt(DependencyPairsCommand::row).toArray(), PAIR_WIDTH);
    }

    private static IntStream row(Example example) {
        Set<String> first = names(example.pair().first());
        Set<String> second = names(example.pair().second());
        int shared = (int) first.stream().filter(second::contains).count();
        return IntStream.of(
                example.firstOnSecond().code,
                example.secondOnFirst().code,
                shared,
                first.size() + second.size() - shared);
    }

    private static Set<String> names(List<String> lines) {
        return Lexer.tokens(lines).stream()
                .filter(token -> token.isName() && token.zone() != Token.Zone.COMMENT)
                .map(Token::text)
                .collect(Collectors.toSet());
    }

    private static void writeTable(DataOutputStream file, int[] cells, int width) throws IOException {
        file.writeInt(cells.length / width);
        file.writeInt(width);
        for (int cell : cells) {
            file.writeInt(cell);
        }
    }
}
