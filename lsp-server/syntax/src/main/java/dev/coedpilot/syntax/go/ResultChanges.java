package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Repair.Offer;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.go.Contexts.Flow;
import dev.coedpilot.syntax.go.Meaning.Declared;
import dev.coedpilot.syntax.go.Meaning.Member;
import dev.coedpilot.syntax.go.Meaning.Other;
import dev.coedpilot.syntax.go.Type.Basic;
import dev.coedpilot.syntax.go.Type.Body;
import dev.coedpilot.syntax.go.Type.External;
import dev.coedpilot.syntax.go.Type.Func;
import dev.coedpilot.syntax.go.Type.Named;
import dev.coedpilot.syntax.go.Type.Opaque;
import dev.coedpilot.syntax.go.Type.Tuple;
import dev.coedpilot.syntax.go.Type.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what no longer fits a function's results. What to do with a new result is a decision, so nothing is written. */
final class ResultChanges {
    private final Program program;
    private final Declaration function;
    private final List<Type> results;
    private final int oldCount;
    private final String returns;
    private final List<Repair> repairs = new ArrayList<>();

    ResultChanges(Program program, Declaration before, Declaration now) {
        this.program = program;
        function = now;
        results = program.types.of(now) instanceof Func type ? type.results() : List.of();
        oldCount =
                before.signature().map(signature -> signature.results().size()).orElse(0);
        String written =
                String.join(", ", now.signature().map(Signature::results).orElse(List.of()));
        returns = "`" + now.name() + "`, which now returns "
                + (written.isEmpty() ? "nothing" : "`" + written.replaceAll("\\s+", " ") + "`");
    }

    List<Repair> find(Usages usages, Families families) {
        body().ifPresent(this::checkReturns);
        for (Declaration member : usages.family()) {
            // What else implements an unchanged interface still fits it.
            boolean isBound = function.has(Declaration.Trait.ABSTRACT)
                    || usages.overridden().contains(member)
                    || families.areTwins(function, member);
            if (isBound && hasOtherResults(program.types.of(member))) {
                repairs.add(Repair.unresolved(
                        member.file(), member.nameNode().span(), "Must have the results of " + returns));
            }
        }
        checkImplementations(usages, families);
        for (Use use : usages.uses()) {
            Node name = use.file().root().at(use.name().start());
            if (!name.isName() || hasOtherResults(program.types.of(use.file(), name))) {
                continue;
            }
            if (use.isCall()) {
                Trees.callOf(name).ifPresent(call -> checkCall(use.file(), name, call));
            } else if (misfits(use.file(), Trees.reference(name))) {
                repairs.add(Repair.unresolved(use.file(), use.name(), "Stands for " + returns));
            }
        }
        return repairs.stream().distinct().toList();
    }

    private boolean hasOtherResults(Type type) {
        return type instanceof Func other && new Tuple(other.results()).differsFrom(new Tuple(results));
    }

    /** The places that use a type as an interface, where only one of the two has the new results. */
    private void checkImplementations(Usages usages, Families families) {
        List<Declaration> all =
                Stream.concat(Stream.of(function), usages.family().stream()).toList();
        List<Declaration> wanted = all.stream()
                .filter(each -> each.has(Declaration.Trait.ABSTRACT))
                .toList();
        List<SourceFile> files = all.stream()
                .filter(unused -> !wanted.isEmpty())
                .flatMap(each -> families.near(program.members.receiver(each)).stream())
                .distinct()
                .toList();
        for (SourceFile file : files) {
            for (Flow flow : program.contexts.flows(file)) {
                for (Declaration method : wanted) {
                    if (families.asks(flow, method)
                            && program.members.select(method.file(), program.contexts.source(flow), method.name())
                                    instanceof Member given
                            && hasOtherResults(program.members.typeOf(given))
                                    != hasOtherResults(program.types.of(method))) {
                        repairs.add(Repair.unresolved(
                                file, flow.start(), "No longer fits its interface, because of " + returns));
                    }
                }
            }
        }
    }

    private Optional<Node> body() {
        Node declared = Trees.statementOf(function.nameNode());
        return declared.child("body")
                .or(() -> Trees.values(declared).stream().findFirst().flatMap(literal -> literal.child("body")));
    }

    private void checkReturns(Node body) {
        SourceFile file = function.file();
        boolean hasNames = Trees.partsOf(Trees.parent(body), "result").stream()
                .anyMatch(group ->
                        group.is("parameter_declaration") && group.child("name").isPresent());
        for (Node statement : body.subtree(node -> !node.is("func_literal"))) {
            if (statement.is("return_statement")) {
                List<Node> values = statement
                        .childOfType("expression_list")
                        .map(Node::parts)
                        .orElse(List.of());
                boolean mayBeSeveral = values.size() == 1
                        && results.size() > 1
                        && Trees.isCall(Trees.inner(values.get(0)))
                        && program.types.of(file, values.get(0)) instanceof Opaque;
                int count = values.size() == 1
                        ? program.types.of(file, values.get(0)).unpacked().size()
                        : values.size();
                boolean countFits = count == results.size() || mayBeSeveral || (values.isEmpty() && hasNames);
                if (!countFits || values.stream().anyMatch(value -> misfits(file, value))) {
                    repairs.add(Repair.unresolved(
                            file, statement.span(), "Returns from " + returns, noError(statement, values)));
                }
            }
        }
        List<Node> statements =
                body.childOfType("statement_list").map(Node::parts).orElse(List.of());
        if (oldCount == 0
                && !results.isEmpty()
                && (statements.isEmpty() || !mayEnd(statements.get(statements.size() - 1)))) {
            repairs.add(
                    Repair.unresolved(file, new Span(body.end() - 1, body.end()), "Needs a return from " + returns));
        }
    }

    private static boolean mayEnd(Node statement) {
        return switch (statement.type()) {
            case "if_statement" -> statement.child("alternative").isPresent();
            case "for_statement" -> statement.childOfType("range_clause").isEmpty();
            case "expression_statement" -> statement.text().startsWith("panic(");
            case "expression_switch_statement", "type_switch_statement" ->
                statement.childOfType("default_case").isPresent();
            default ->
                statement.is("return_statement", "select_statement", "goto_statement", "labeled_statement", "block");
        };
    }

    private Offer[] noError(Node statement, List<Node> values) {
        boolean gainedError = results.size() == oldCount + 1
                && values.size() == oldCount
                && results.get(oldCount) instanceof Basic last
                && last.name().equals("error");
        TextEdit edit = TextEdit.insert(statement.end(), values.isEmpty() ? " nil" : ", nil");
        return gainedError ? new Offer[] {new Offer("Return no error", List.of(edit))} : new Offer[0];
    }

    private void checkCall(SourceFile file, Node name, Node call) {
        Node parent = Trees.parent(Trees.outer(call));
        if (parent.is("expression_statement", "go_statement", "defer_statement")) {
            return;
        }
        Type expected = program.contexts.expected(file, call);
        boolean takesAnyCount = parent.is("argument_list")
                && parent.parts().size() == 1
                && results.size() > 1
                && !(expected instanceof Tuple);
        Node statement = Trees.parent(parent);
        List<Node> targets = parent.is("expression_list") ? Trees.targets(statement) : List.of();
        if ((!takesAnyCount && expected.unpacked().size() != results.size()) || isMisused(file, call)) {
            boolean mayIgnore = targets.size() == oldCount
                    && results.size() > oldCount
                    && oldCount > 0
                    && parent.parts().size() == 1;
            Offer[] offers = mayIgnore
                    ? new Offer[] {
                        new Offer(
                                "Ignore the new result",
                                List.of(TextEdit.insert(
                                        targets.get(oldCount - 1).end(), ", _".repeat(results.size() - oldCount))))
                    }
                    : new Offer[0];
            repairs.add(Repair.unresolved(file, name.span(), "Calls " + returns, offers));
        } else if (statement.child("type").isEmpty()) {
            (parent.parts().size() == 1
                            ? targets.stream()
                            : targets.stream()
                                    .skip(Math.max(0, parent.parts().indexOf(call)))
                                    .limit(1))
                    .flatMap(target -> program.scopes(file).declaredBy(target).stream())
                    .forEach(this::checkVariable);
        }
    }

    /** A variable that takes its type from the call has changed with it. */
    private void checkVariable(Declaration variable) {
        SourceFile file = variable.file();
        for (Node name : file.names(variable.name())) {
            if (!name.equals(variable.nameNode())
                    && program.names.meaning(file, name).equals(new Declared(variable))
                    && isMisused(file, name)) {
                repairs.add(Repair.unresolved(file, name.span(), "Uses the result of " + returns));
            }
        }
    }

    private boolean isMisused(SourceFile file, Node value) {
        Node parent = Trees.parent(value);
        Type type = program.types.of(file, value);
        if (parent.is("binary_expression") && parent.childOfType("<<", ">>").isEmpty()) {
            Type other = program.types.of(file, parent, value.field().equals("left") ? "right" : "left");
            return isUnassignable(other, type) && (other == Opaque.NIL || isUnassignable(type, other));
        }
        return misfits(file, value)
                || Trees.nameAfter(value)
                        .filter(member -> program.names.meaning(file, member) == Other.MISSING)
                        .isPresent();
    }

    private boolean misfits(SourceFile file, Node value) {
        Node call = Trees.parent(Trees.parent(Trees.outer(value)));
        if (Trees.isCall(call)
                && Trees.callee(call)
                        .filter(callee -> program.names.isType(file, callee))
                        .isPresent()) {
            return program.types.of(file, value) instanceof Func given
                    && program.types.underlying(program.contexts.expected(file, value)) instanceof Func wanted
                    && given.differsFrom(wanted);
        }
        List<Type> given = program.types.of(file, value).unpacked();
        List<Type> wanted = program.contexts.expected(file, value).unpacked();
        return given.size() == wanted.size()
                && IntStream.range(0, given.size()).anyMatch(at -> isUnassignable(given.get(at), wanted.get(at)));
    }

    /** Whether that is sure. A library's type may be an interface, or be defined as anything. */
    private boolean isUnassignable(Type given, Type wanted) {
        Type target = program.types.underlying(wanted);
        Type source = program.types.underlying(given);
        if (target instanceof Opaque
                || target instanceof External
                || wanted instanceof Variable
                || given instanceof Variable) {
            return false;
        } else if (program.members.isInterface(wanted)) {
            Stream<String> methods =
                    target instanceof Basic basic && basic.name().equals("error")
                            ? Stream.of("Error")
                            : program.members.methods(wanted).stream()
                                    .flatMap(method -> method.target().stream())
                                    .map(Declaration::name)
                                    .filter(Trees::isExported);
            return given != Opaque.NIL
                    && methods.anyMatch(name -> program.members.select(function.file(), given, name) == Other.MISSING);
        } else if (given == Opaque.NIL) {
            return target instanceof Basic || target instanceof Body;
        } else if (given instanceof Basic constant && constant.isUntyped()) {
            return !(target instanceof Basic basic) || !sortOf(constant).equals(sortOf(basic));
        } else if (wanted instanceof Basic constant && constant.isUntyped()) {
            return !(source instanceof Opaque
                    || source instanceof External
                    || (source instanceof Basic basic && sortOf(constant).equals(sortOf(basic))));
        }
        boolean bothHaveNames =
                Stream.of(given, wanted).allMatch(type -> type instanceof Named || type instanceof Basic);
        return bothHaveNames ? given.differsFrom(wanted) : !(source instanceof External) && source.differsFrom(target);
    }

    private static String sortOf(Basic type) {
        return type.name().equals("string") || type.name().equals("bool") || type.isInterface()
                ? type.name()
                : "number";
    }
}
