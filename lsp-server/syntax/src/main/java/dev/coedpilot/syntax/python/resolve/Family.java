package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.syntax.python.resolve.Meaning.Missing;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Signatures;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The symbols that must keep one name, and whether a meaning is one of them. */
record Family(Project project, Set<Symbol> symbols) {
    enum Verdict {
        YES,
        MAYBE,
        NO
    }

    static Family of(Project project, Binding binding) {
        Symbol symbol = Symbol.of(binding);
        if (binding.form() != Binding.Form.PARAMETER) {
            return new Family(project, relatives(project, symbol));
        }
        Set<Symbol> all = new LinkedHashSet<>(List.of(symbol));
        Scope function = binding.scope();
        Optional<Binding> owner = function.node().child("name").flatMap(function.scopes()::bindingAt);
        if (owner.isPresent() && takesKeyword(function, symbol.name()) && !isRedefined(owner.get())) {
            Symbol called = Symbol.of(owner.get());
            // Python passes a special method's arguments by position.
            (Trees.isDunder(called.name()) ? Set.of(called) : relatives(project, called))
                    .stream()
                            .flatMap(each -> each.bindings().stream())
                            .filter(each ->
                                    each.form() == Binding.Form.FUNCTION && takesKeyword(each.body(), symbol.name()))
                            .forEach(each -> all.add(new Symbol(each.body(), symbol.name())));
        }
        return new Family(project, all);
    }

    private static Set<Symbol> relatives(Project project, Symbol symbol) {
        Set<Symbol> all = new LinkedHashSet<>();
        for (Symbol each :
                Stream.concat(Stream.of(symbol), twin(project, symbol).stream()).toList()) {
            all.add(each);
            all.addAll(each.isMember() ? project.classes().family(each) : Set.of());
        }
        return all;
    }

    /** The same in a module's stub file, or in a stub's module. */
    private static Optional<Symbol> twin(Project project, Symbol symbol) {
        String path = symbol.scope().file().path();
        Optional<Scope> twin = project.codebase()
                .file(path.endsWith("i") ? path.substring(0, path.length() - 1) : path + "i")
                .map(file -> project.scopes(file).module());
        List<Scope> around = new ArrayList<>(symbol.scope().outwards().toList());
        Collections.reverse(around);
        for (Scope step : around.subList(1, around.size())) {
            twin = twin.flatMap(scope -> scope.bindings(step.name()).stream()
                    .filter(each -> each.form() == Binding.Form.CLASS)
                    .map(Binding::body)
                    .findFirst());
        }
        return twin.filter(scope -> scope.binds(symbol.name())).map(scope -> new Symbol(scope, symbol.name()));
    }

    static boolean takesKeyword(Scope function, String name) {
        return Signatures.of(function.node()).stream()
                .flatMap(signature -> signature.parameters().stream())
                .anyMatch(each -> each.takesKeyword() && each.name().equals(name));
    }

    /** Whether a definition replaces, or is replaced by, one that has only its name in common with it. */
    static boolean isRedefined(Binding binding) {
        List<Optional<Node>> blocks = Symbol.of(binding).bindings().stream()
                .filter(each -> each.isDefinition()
                        && !Trees.isAccessor(each.node())
                        && !Trees.hasDecorator(each.node(), "overload", "expression"))
                .map(each -> Trees.decorated(each.node()).parent())
                .toList();
        return binding.isDefinition() && Set.copyOf(blocks).size() < blocks.size();
    }

    /** A value of unknown type does not count against the types that are known. */
    Verdict judge(List<Meaning> meanings) {
        Set<Verdict> verdicts = new HashSet<>();
        boolean isContested = false;
        for (Meaning meaning : meanings) {
            Verdict verdict = judge(meaning, new HashSet<>());
            verdicts.add(verdict);
            isContested |=
                    verdict != Verdict.YES && !(meaning instanceof Meaning.Unknown || meaning instanceof Missing);
        }
        if (verdicts.contains(Verdict.YES)) {
            return isContested ? Verdict.MAYBE : Verdict.YES;
        }
        return verdicts.equals(Set.of(Verdict.NO)) ? Verdict.NO : Verdict.MAYBE;
    }

    private Verdict judge(Meaning meaning, Set<Symbol> seen) {
        if (meaning instanceof Missing missing) {
            return missing.type().filter(this::maySupply).isPresent() ? Verdict.MAYBE : Verdict.NO;
        }
        if (!(meaning instanceof Symbol symbol)) {
            return meaning instanceof Meaning.Unknown ? Verdict.MAYBE : Verdict.NO;
        }
        if (symbols.contains(symbol)) {
            return Verdict.YES;
        }
        if (symbol.isMember() && fitsByShape(symbol)) {
            return Verdict.MAYBE;
        }
        if (!seen.add(symbol)) {
            return Verdict.NO;
        }
        Set<Verdict> verdicts = symbol.bindings().stream()
                .flatMap(binding -> binding.imported().stream())
                .filter(imported -> !imported.renames())
                .map(imported -> judge(project.names().target(symbol.scope().file(), imported), seen))
                .collect(Collectors.toSet());
        if (verdicts.contains(Verdict.YES) && project.names().isImported(symbol)) {
            return Verdict.YES;
        }
        return verdicts.contains(Verdict.YES) || verdicts.contains(Verdict.MAYBE) ? Verdict.MAYBE : Verdict.NO;
    }

    /** A class need not extend a protocol to be used as one. */
    private boolean fitsByShape(Symbol member) {
        return symbols.stream().anyMatch(Symbol::isMember)
                && (isOfProtocol(member) || symbols.stream().anyMatch(Family::isOfProtocol));
    }

    private static boolean isOfProtocol(Symbol member) {
        return Trees.hasBase(member.scope().node(), "Protocol");
    }

    /** Whether an object of a class that lacks the member may still have it. */
    private boolean maySupply(Scope type) {
        Classes classes = project.classes();
        String name = symbols.iterator().next().name();
        return !classes.members(type, "__getattr__").isEmpty()
                || classes.descendants(type).stream()
                        .flatMap(each -> classes.members(each, name).stream())
                        .anyMatch(symbols::contains);
    }
}
