package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.TextEdit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Adds harmless statements and comments, as a user has made other edits too. */
final class UnrelatedEdits {
    private static final int ELSEWHERE = 2;

    private final Dialect dialect;
    private final List<Declaration> functions;

    UnrelatedEdits(Dialect dialect, List<Declaration> declarations) {
        this.dialect = dialect;
        functions = declarations.stream()
                .filter(function -> function.kind() == Declaration.Kind.FUNCTION
                        && !Trees.statements(function).isEmpty())
                .toList();
    }

    /** Two in the declaration's file, where it has other functions, and two anywhere. */
    Map<String, List<TextEdit>> around(Declaration target, Random random) {
        List<Declaration> others = new ArrayList<>(functions);
        others.removeIf(function -> function.file() == target.file()
                && function.node().span().overlaps(target.node().span()));
        Collections.shuffle(others, random);
        Map<String, List<TextEdit>> edits = new TreeMap<>();
        Stream.concat(
                        others.stream()
                                .filter(function -> function.file() == target.file())
                                .limit(2),
                        others.stream().limit(ELSEWHERE))
                .distinct()
                .forEach(function -> {
                    List<Node> body = Trees.statements(function);
                    String line = random.nextInt(3) == 0
                            ? dialect.comment("Look at this again.")
                            : dialect.harmlessStatement();
                    edits.computeIfAbsent(function.file().path(), path -> new ArrayList<>())
                            .add(Trees.lineBefore(body.get(random.nextInt(body.size())), function.file(), line));
                });
        return edits;
    }
}
