package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Fixer.Carried;
import dev.coedpilot.engine.syntax.Fixer.Position;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.syntax.python.resolve.Meaning;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.resolve.Mention;
import dev.coedpilot.syntax.python.resolve.Modules;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Signatures;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes a piece of code to another place, with the imports that its names need there. */
record Carrier(Project project) {
    Optional<Carried> carry(String code, Position from, Position to) {
        Optional<SourceFile> piece = isParameter(code, from)
                ? parse("def _(" + code + "): pass")
                : parse("(" + code + "\n)").or(() -> parse("def _(" + code + "): pass"));
        return piece.flatMap(file -> imports(file, freeNames(file), from, to)).map(edits -> new Carried(code, edits));
    }

    /** A bare name is an expression too. */
    private static boolean isParameter(String code, Position from) {
        return from.file().root().at(from.offset()).ancestor(Trees.FUNCTION).stream()
                .filter(function -> function.child("body")
                        .filter(body -> from.offset() < body.start())
                        .isPresent())
                .flatMap(function -> Signatures.parameters(function).stream())
                .anyMatch(parameter -> parameter.hasText(code));
    }

    private Optional<SourceFile> parse(String content) {
        return Optional.of(new SourceFile("", project.language(), Text.of(content + "\n")))
                .filter(file -> file.errors().isEmpty());
    }

    private static List<Span> freeNames(SourceFile piece) {
        Scopes scopes = new Scopes(piece);
        return readNames(scopes, piece.root()).stream()
                .filter(span -> scopes.around(piece.root().at(span.start()))
                        .owner(piece.content(span), span.start())
                        .isEmpty())
                .toList();
    }

    /** The plain names that some code reads, also in the strings of its annotations. */
    static List<Span> readNames(Scopes scopes, Node code) {
        List<Span> all = new ArrayList<>();
        for (Node token : code.tokens()) {
            if (token.is("string_content")
                    && token.parent().filter(Mention::isType).isPresent()) {
                Pattern.compile("(?<![\\w.'\"])(?!None\\b)[A-Za-z_]\\w*")
                        .matcher(token.text())
                        .results()
                        .forEach(word -> all.add(new Span(token.start() + word.start(), token.start() + word.end())));
            } else if (token.isName()
                    && !token.field().equals("attribute")
                    && Trees.holder(token, "keyword_argument", "name").isEmpty()
                    && scopes.bindingAt(token).isEmpty()
                    && scopes.importAround(token).isEmpty()) {
                all.add(token.span());
            }
        }
        return all;
    }

    /**
     * Empty unless each name can be made to mean at one place what it does at the other.
     *
     * @param names where they stand in their own file
     */
    Optional<List<TextEdit>> imports(SourceFile source, List<Span> names, Position from, Position to) {
        ImportEdits edits = new ImportEdits(project, to.file());
        Set<String> evaluated = names.stream()
                .filter(span -> isEvaluated(source.root().at(span.start()), Trees.defersAnnotations(to.file())))
                .map(source::content)
                .collect(Collectors.toSet());
        List<Need> needs = new ArrayList<>();
        for (String name : names.stream().map(source::content).distinct().toList()) {
            Meaning wanted = meaning(name, from);
            Meaning found = meaning(name, to);
            Meaning origin = project.names().origin(wanted);
            if (origin instanceof Meaning.Missing || wanted instanceof Meaning.Unknown) {
                return Optional.empty();
            }
            boolean isSame = wanted.equals(found)
                    || (!(origin instanceof Meaning.Unknown)
                            && origin.equals(project.names().origin(found)));
            if (isSame && isSet(found, to) && !(evaluated.contains(name) && isOnlyForTypes(found))) {
                continue;
            }
            Optional<Need> need = found instanceof Meaning.Missing
                            && wanted instanceof Symbol symbol
                            && symbol.scope().is(Scope.Kind.MODULE)
                    ? need(edits, symbol)
                    : Optional.empty();
            boolean isCircular = need.filter(each -> each.closesCycle(to.file(), new ImportGraph(project)))
                    .isPresent();
            if (need.isEmpty() || (isCircular && evaluated.contains(name))) {
                return Optional.empty();
            }
            needs.add(need.get()
                    .forTypes(!evaluated.contains(name)
                            && (isCircular || need.get().isForTypes())));
        }
        Map<Need, List<TextEdit>> written = Need.write(needs, edits, List.of());
        return Optional.of(needs.stream()
                .flatMap(need -> written.getOrDefault(need, List.of()).stream())
                .distinct()
                .toList());
    }

    /** Whether a name must have a value when the program runs. */
    static boolean isEvaluated(Node token, boolean defersAnnotations) {
        return token.isName() && !(defersAnnotations && Trees.isInSignatureType(token));
    }

    static boolean isOnlyForTypes(Meaning meaning) {
        return meaning instanceof Symbol symbol
                && symbol.bindings().stream().allMatch(binding -> Trees.isTypeChecking(binding.node()));
    }

    /** A function's own variable has a value only after its binding. */
    private boolean isSet(Meaning meaning, Position at) {
        return !(meaning instanceof Symbol symbol)
                || !symbol.scope().equals(scopeAt(at))
                || !symbol.scope().is(Scope.Kind.FUNCTION)
                || symbol.bindings().stream().anyMatch(binding -> binding.node().end() <= at.offset());
    }

    private Optional<Need> need(ImportEdits to, Symbol symbol) {
        SourceFile file = symbol.scope().file();
        return symbol.bindings()
                .get(0)
                .imported()
                .filter(unused -> project.names().isImported(symbol))
                .map(imported -> Need.like(to, project, file, imported))
                .orElseGet(() -> Need.of(to, Modules.of(file.path()), symbol.name(), file));
    }

    private Meaning meaning(String name, Position at) {
        return project.names().plain(scopeAt(at), name, at.offset());
    }

    private Scope scopeAt(Position at) {
        return project.scopes(at.file()).around(at.file().root().at(at.offset()));
    }
}
