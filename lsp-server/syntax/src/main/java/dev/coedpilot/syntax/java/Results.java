package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.java.ecj.Analysis.Problem;
import dev.coedpilot.syntax.java.ecj.Symbol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what no longer fits a method that returns another type. What to do about it is the user's decision. */
final class Results {
    private final Meanings now;
    private final NewErrors errors;
    private final Declaration method;
    private final String change;
    private final Map<String, Repair> repairs = new LinkedHashMap<>();

    private Results(Meanings now, NewErrors errors, Declaration method) {
        this.now = now;
        this.errors = errors;
        this.method = method;
        change = "`" + method.name() + "`, which now returns "
                + resultOf(method)
                        .map(type -> "`" + type.replaceAll("\\s+", " ") + "`")
                        .orElse("nothing");
    }

    private static Optional<String> resultOf(Declaration method) {
        return method.signature()
                .flatMap(signature -> signature.results().stream().findFirst());
    }

    static List<Repair> broken(Declaration method, Usages usages, Meanings now, NewErrors errors) {
        Results results = new Results(now, errors, method);
        usages.uses().stream()
                .filter(use -> use.isCall() || use.role() == Use.Role.EXACT_REFERENCE)
                .forEach(results::check);
        Stream.concat(Stream.of(method), usages.family().stream())
                .forEach(member -> member.node()
                        .child("type")
                        .ifPresent(type -> results.flag(
                                member.file(),
                                type.span().union(member.nameNode().span()),
                                "Must agree with ")));
        method.node().subtree(node -> !node.is("lambda_expression") && !Trees.isTypeBody(node)).stream()
                .filter(node -> node.is("return_statement"))
                .forEach(statement -> results.flag(method.file(), statement.span(), "Returns from "));
        return List.copyOf(results.repairs.values());
    }

    private void check(Use use) {
        SourceFile file = use.file();
        Node call = file.root().at(use.name().start()).parent().orElseThrow();
        Node whole = call;
        for (Node parent : call.ancestors().toList()) {
            if (parent.is("block", "constructor_body")
                    || Trees.isTypeBody(parent)
                    || whole.field().equals("condition")
                    || parent.is("enhanced_for_statement")
                    || whole.type().endsWith("_statement")
                    || whole.type().endsWith("_declaration")) {
                break;
            }
            whole = parent;
        }
        flag(file, whole.span(), "Uses ");
        // The compiler says nothing where the value goes to a library that is missing.
        boolean isOwn = now.of(file, use.name()).symbol().equals(Optional.of(Symbol.of(method)));
        if (isOwn
                && use.isCall()
                && resultOf(method).isEmpty()
                && Trees.hasParent(call, "argument_list", "variable_declarator")) {
            add(file, use.name(), "Uses ");
        }
        call.parent()
                .filter(parent -> parent.is("variable_declarator", "enhanced_for_statement"))
                .flatMap(parent -> parent.child("name"))
                .flatMap(name -> now.declaredAt(file, name.start()))
                .filter(variable -> variable.type().isEmpty())
                .ifPresent(inferred -> UseSearch.of(inferred, now)
                        .uses()
                        .forEach(each -> file.root()
                                .at(each.name().start())
                                .ancestors()
                                .takeWhile(node -> !node.is("block"))
                                .reduce((inner, outer) -> inner.type().endsWith("_statement")
                                                || inner.field().equals("condition")
                                        ? inner
                                        : outer)
                                .ifPresent(statement -> flag(file, statement.span(), "Uses the result of "))));
    }

    private void flag(SourceFile file, Span span, String verb) {
        for (Problem problem : errors.in(file, span)) {
            add(
                    file,
                    new Span(
                            problem.span().start(),
                            Math.min(
                                    problem.span().end(),
                                    file.wholeLines(Span.at(problem.span().start()))
                                                    .end()
                                            - 1)),
                    verb);
        }
    }

    private void add(SourceFile file, Span span, String verb) {
        repairs.putIfAbsent(
                file.path() + ":" + file.lineOf(span.start()), Repair.unresolved(file, span, verb + change));
    }
}
