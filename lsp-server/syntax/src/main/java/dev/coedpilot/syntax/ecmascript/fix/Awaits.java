package dev.coedpilot.syntax.ecmascript.fix;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.closest;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.inField;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isAccessor;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isConstructor;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnType;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.returnedBy;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.wrapped;

import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.ecmascript.resolve.Misfits;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Calls;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayList;
import java.util.List;

/** The calls of a function that became async, where they take its promise for its result. */
final class Awaits {
    private final Breaks breaks;
    private final Side before;
    private final Side now;

    Awaits(Breaks breaks) {
        this.breaks = breaks;
        before = breaks.before();
        now = breaks.now();
    }

    List<Repair> after(Declaration old, Declaration function, Usages usages, ResultChanges changes) {
        List<Repair> repairs = new ArrayList<>();
        Node result = returnType(ResultChanges.functionOf(function));
        if (isNoPromise(now, function.file(), result)) {
            repairs.add(Repair.of(
                    function.file(),
                    "`" + function.name() + "` is async, so it returns a promise",
                    new TextEdit(result.span(), "Promise<" + result.text() + ">")));
        }
        if (returnedPromise(old)) {
            return repairs;
        }
        List<Use> unmended = new ArrayList<>();
        for (Use use : usages.uses()) {
            Node call = use.isCall()
                    ? Calls.at(use.file().root().at(use.name().start()))
                            .map(Call::node)
                            .orElse(NONE)
                    : NONE;
            if (exists(call) && !child(call, "function").is("await_expression") && needsResult(use.file(), call)) {
                Repair repair = repair(use, call, function.name());
                if (repair.isResolved()) {
                    repairs.add(repair.alsoMending(changes.inUses(List.of(use)).stream()
                            .filter(later -> later.file().equals(use.file()))
                            .map(Repair::at)
                            .toList()));
                    continue;
                }
                repairs.add(repair);
            }
            unmended.add(use);
        }
        repairs.addAll(changes.inFamily(usages));
        // At a call itself, that one's offer says more.
        List<Repair> calls = List.copyOf(repairs);
        changes.inUses(unmended).stream()
                .filter(later -> calls.stream()
                        .noneMatch(call ->
                                call.file().equals(later.file()) && later.at().contains(call.at())))
                .forEach(repairs::add);
        return repairs;
    }

    static boolean isNoPromise(Side side, SourceFile file, Node type) {
        return type.is("predefined_type", "array_type", "tuple_type", "object_type")
                || (type.is("union_type") && !type.text().contains("Promise"))
                || lastName(type).hasText("Array")
                || (exists(lastName(type))
                        && side.resolver()
                                .declarationOf(file, lastName(type))
                                .filter(each -> !parent(each.nameNode()).is("type_alias_declaration"))
                                .isPresent());
    }

    /** Then its callers have been written for one. */
    private boolean returnedPromise(Declaration old) {
        Node function = ResultChanges.functionOf(old);
        if (exists(returnType(function))) {
            return returnType(function).text().contains("Promise");
        }
        return returnedBy(function).stream()
                        .anyMatch(value -> value.text().matches("(?s).*(\\bPromise\\b|\\.then\\(|\\bfetch\\().*"))
                || before.resolver().usages(old).uses().stream()
                        .map(use -> Calls.expressionAt(
                                use.file().root().at(use.name().start())))
                        .anyMatch(call -> exists(call) && takesPromise(call));
    }

    private static boolean takesPromise(Node expression) {
        Node around = parent(wrapped(expression));
        Node call = parent(around.is("array") ? parent(around) : around);
        return around.is("await_expression", "yield_expression")
                || (around.is("member_expression") && lastName(around).text().matches("then|catch|finally"))
                || (call.is("call_expression")
                        && (child(child(call, "function"), "object").hasText("Promise")
                                || lastName(parent(call)).text().matches("resolves|rejects")
                                || lastName(child(call, "function")).text().matches("rejects|waitUntil")));
    }

    private boolean needsResult(SourceFile file, Node expression) {
        Node value = wrapped(expression);
        Node around = parent(value);
        if (takesPromise(value)
                || around.is("expression_statement", "sequence_expression")
                || (around.is("unary_expression") && holds(around, "void"))) {
            return false;
        }
        if (around.is("return_statement", "arrow_function")) {
            Node declared = returnType(closest(value, Nodes::isFunction));
            return exists(declared)
                    ? !declared.text().matches("(?s).*Promise.*|any|unknown|void")
                    : breaks.isNew(file, value, Misfits::isBroken);
        }
        if ((around.is("ternary_expression") && !value.field().equals("condition"))
                || (around.is("binary_expression")
                        && holds(around, "&&", "||", "??")
                        && value.field().equals("right"))) {
            return needsResult(file, around);
        }
        if (around.is("variable_declarator")) {
            return !annotation(around).text().contains("Promise")
                    && Binding.at(nameOf(around))
                            .map(binding -> now.resolver().referencesTo(file, binding))
                            .map(uses -> exists(annotation(around))
                                    || (uses.stream().noneMatch(Awaits::takesPromise)
                                            && uses.stream()
                                                    .anyMatch(
                                                            use -> !parent(use).is("return_statement"))))
                            .orElse(true);
        }
        // A promise that is collected is awaited later.
        return !around.is("arguments")
                || !lastName(child(parent(around), "function")).hasText("push")
                || !closest(value, Nodes::isFunction).text().contains("Promise.");
    }

    private static Repair repair(Use use, Node call, String name) {
        Node around = parent(call);
        boolean needsBrackets = call.field().matches("object|function|constructor")
                || around.is("non_null_expression")
                || (inField(call, "left", "binary_expression") && holds(around, "**"));
        Node statement = closest(call, node -> node.is("expression_statement"));
        List<TextEdit> edits =
                new ArrayList<>(List.of(TextEdit.insert(call.start(), needsBrackets ? "(await " : "await ")));
        if (needsBrackets) {
            edits.add(TextEdit.insert(call.end(), ")"));
            // Without semicolons a bracket would continue the line above.
            if (exists(statement)
                    && statement.start() == call.start()
                    && !statement.text().endsWith(";")
                    && parent(statement).is("statement_block")) {
                edits.set(0, TextEdit.insert(call.start(), ";(await "));
            }
        }
        Node caller = closest(call, node -> isFunction(node) || node.is("formal_parameters", "class_body"));
        String reason = "Uses the result of `" + name + "`, which is now async";
        if (holds(caller, "async")) {
            return new Repair(use.file(), use.name(), reason, edits, List.of(), List.of());
        }
        if (!isFunction(caller) || isAccessor(caller) || isConstructor(caller) || holds(caller, "*")) {
            return Repair.unresolved(use.file(), use.name(), reason);
        }
        edits.add(
                0,
                TextEdit.insert((caller.is("method_definition") ? child(caller, "name") : caller).start(), "async "));
        Node declared = returnType(caller);
        if (exists(declared)) {
            edits.add(1, new TextEdit(declared.span(), "Promise<" + declared.text() + ">"));
        }
        return Repair.unresolved(
                use.file(),
                use.name(),
                reason + ", in a function that is not",
                new Repair.Offer("Await it, and make the caller async", edits));
    }
}
