package dev.coedpilot.engine.symbols.rules;

import static java.util.Objects.requireNonNull;

import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the uses that stand for nothing until an import is mended, as the user meets the fault at each of them. */
final class ImportedUses {
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");

    private final SourceFile file;
    private final Resolver resolver;
    private final Fixer fixer;
    private final List<Span> importStatements;
    private final Set<String> taken = new HashSet<>();

    private ImportedUses(SourceFile file, Resolver resolver, Fixer fixer) {
        this.file = file;
        this.fixer = fixer;
        this.resolver = resolver;
        importStatements = file.imports().stream().map(Node::span).toList();
    }

    /** @param repairs those of one move */
    static List<Repair> addedTo(List<Repair> repairs, RuleContext context) {
        Map<SourceFile, ImportedUses> files = new HashMap<>();
        return repairs.stream()
                .map(repair -> files.computeIfAbsent(
                                repair.file(),
                                file -> new ImportedUses(file, context.resolver(file), context.fixer(file)))
                        .withUses(repair))
                .toList();
    }

    private Repair withUses(Repair repair) {
        return repair.alsoMending(Stream.concat(repair.edits().stream(), repair.support().stream())
                .flatMap(edit -> WORD.matcher(importedBy(edit)).results())
                .map(MatchResult::group)
                .filter(taken::add)
                .flatMap(this::brokenUses)
                .toList());
    }

    private Stream<Span> brokenUses(String word) {
        Map<Boolean, List<Node>> byInImport = file.names(word).stream()
                .collect(Collectors.partitioningBy(name -> name.ancestors().anyMatch(file.language()::isImport)));
        if (!requireNonNull(byInImport.get(true)).isEmpty() && fixer.brokenImportDeclaresName()) {
            return Stream.empty();
        }
        List<Node> names = requireNonNull(byInImport.get(false));
        Set<Node> dangling = names.stream()
                .filter(name -> resolver.isDangling(file, name.span()))
                .collect(Collectors.toSet());
        // Inside a type whose base is the missing name, that name might be inherited, as far as a resolver can tell.
        Set<String> typeRoles = dangling.stream()
                .map(Node::type)
                .filter(type -> type.contains("type"))
                .collect(Collectors.toSet());
        return names.stream()
                .filter(name -> dangling.contains(name)
                        || (typeRoles.contains(name.type())
                                && !file.content().startsWith(".", name.start() - 1)
                                && resolver.declarationOf(file, name).isEmpty()))
                .map(Node::span);
    }

    /** Text that holds the names which an edit imports: its whole lines, or the line of an import that it changes. */
    private String importedBy(TextEdit edit) {
        if (importStatements.stream().anyMatch(statement -> statement.contains(edit.span()))) {
            return edit.text() + " " + file.content(file.wholeLines(edit.span()));
        }
        return edit.text().contains("\n") ? edit.text() : "";
    }
}
