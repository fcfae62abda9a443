package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.syntax.ecmascript.resolve.EcmaResolver;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Specifiers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What must go with some code, where the compiler is told to refuse unused names. */
final class UnusedImports {
    private UnusedImports() {}

    /** Empty if a variable or function would be left unused. */
    static Optional<List<TextEdit>> after(Side side, SourceFile file, List<Span> removed) {
        if (!side.paths().refusesUnused(file.path())) {
            return Optional.of(List.of());
        }
        Predicate<Node> isRemoved = name -> removed.stream().anyMatch(span -> span.contains(name.span()));
        List<Binding> unused = file.root().subtree(node -> removed.stream().anyMatch(node.span()::overlaps)).stream()
                .filter(name -> EcmaResolver.isPlainName(name) && isRemoved.test(name))
                .flatMap(name -> side.resolver().bindingAt(file, name, name).stream())
                .distinct()
                .filter(binding -> !binding.isParameter()
                        && !isRemoved.test(binding.name())
                        && !binding.statement().is("export_statement"))
                .filter(binding ->
                        side.resolver().referencesTo(file, binding).stream().allMatch(isRemoved))
                .toList();
        return unused.stream().allMatch(binding -> binding.declarer().type().contains("import"))
                ? Optional.of(removals(file, unused))
                : Optional.empty();
    }

    static List<TextEdit> removals(SourceFile file, List<Binding> imports) {
        return imports.stream()
                .collect(Collectors.groupingBy(
                        binding -> Specifiers.of(closest(binding.name(), around -> around.is("import_statement"))),
                        LinkedHashMap::new,
                        Collectors.mapping(
                                binding -> binding.declarer().is("import_clause") ? binding.name() : binding.declarer(),
                                Collectors.toList())))
                .entrySet()
                .stream()
                .filter(entry -> exists(entry.getKey()))
                .flatMap(entry -> ImportList.at(file, entry.getKey()).remove(entry.getValue()).stream())
                .toList();
    }
}
