package dev.coedpilot.syntax.python.fix;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Repair;
import dev.coedpilot.engine.syntax.Repair.Offer;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.python.resolve.Project;
import dev.coedpilot.syntax.python.resolve.Type;
import dev.coedpilot.syntax.python.tree.Calls;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Mends the calls and overrides of a function that became async, or stopped being so. */
record Awaiting(Project project, Declaration function) {
    private static final Pattern SCHEDULER = Pattern.compile(
            "(?i).*(run|gather|task|future|wait|shield|completed|coro|async|spawn|schedule|sync|timeout).*");

    List<Repair> repairs(Usages usages) {
        boolean isAsync = function.signature().orElseThrow().isAsync();
        List<Repair> all = new ArrayList<>();
        for (Declaration other : usages.family()) {
            if (other.signature()
                            .filter(signature -> signature.isAsync() != isAsync)
                            .isPresent()
                    && !promises(Results.definition(other))) {
                all.add(Repair.unresolved(
                        other.file(),
                        other.nameNode().span(),
                        "Must match `" + function.name() + "`, which is " + (isAsync ? "now" : "no longer") + " async",
                        toggle(Results.definition(other))));
            }
        }
        Node definition = Results.definition(function);
        boolean isGenerator = Trees.isGenerator(definition);
        // Where no `await` can be written, the code that takes the coroutine for its result stays broken.
        ValueUses coroutines = new ValueUses(project);
        for (Use use : usages.uses()) {
            Node name = use.file().root().at(use.name().start());
            if (isAsync && !isGenerator && use.role() == Use.Role.EXACT_REFERENCE) {
                coroutines.follow(use.file(), Trees.reference(name), Type.Foreign.callable(Fit.COROUTINE));
            }
            Calls.around(name).ifPresent(call -> {
                if (isGenerator) {
                    enter(use.file(), call, isAsync).ifPresent(all::add);
                } else if (isAsync && !isHandedOn(use.file(), call, /* follows= */ true)) {
                    all.add(await(use.file(), call));
                    if (call.ancestor(Trees.FUNCTION).filter(Trees::isAsync).isEmpty()
                            && Results.meansOnly(project, use.file(), Trees.reference(name), definition)) {
                        coroutines.follow(use.file(), call, Fit.COROUTINE);
                    }
                } else if (!isAsync && !promises(definition) && !returnsCall(definition)) {
                    unawait(use.file(), call).ifPresent(all::add);
                }
            });
        }
        String reason = "Uses the result of `" + function.name() + "`, which is now a coroutine";
        List<Repair> calls = List.copyOf(all);
        coroutines.misfits().stream()
                .filter(misfit -> calls.stream()
                        .noneMatch(call -> call.file().equals(misfit.file())
                                && misfit.value().span().contains(call.at())))
                .forEach(misfit ->
                        all.add(Repair.unresolved(misfit.file(), misfit.value().span(), reason)));
        return all;
    }

    private static boolean promises(Node definition) {
        return definition
                .child("return_type")
                .filter(type -> type.text().matches("(?s).*(Await|Corout|Future|Task|Async).*"))
                .isPresent();
    }

    /** What an unannotated function returns from another may be awaitable. */
    private static boolean returnsCall(Node definition) {
        return definition.child("return_type").isEmpty()
                && Trees.own(definition, "return_statement").stream()
                        .anyMatch(each -> each.childOfType("call").isPresent());
    }

    private static Offer toggle(Node definition) {
        String name = definition.child("name").map(Node::text).orElse("");
        int def = definition.childOfType("def").orElse(definition).start();
        return Trees.isAsync(definition)
                ? new Offer(
                        "Make `" + name + "` synchronous", List.of(TextEdit.delete(new Span(definition.start(), def))))
                : new Offer("Make `" + name + "` async", List.of(TextEdit.insert(def, "async ")));
    }

    /** Whether a coroutine is awaited, or goes where it may be. */
    private boolean isHandedOn(SourceFile file, Node coroutine, boolean follows) {
        Node value = coroutine;
        Node up = value.parent().orElseThrow();
        while (up.is(
                        "parenthesized_expression",
                        "list",
                        "tuple",
                        "set",
                        "list_splat",
                        "keyword_argument",
                        "pair",
                        "dictionary")
                || (up.is("conditional_expression") && up.parts().indexOf(value) != 1)
                || (value.field().equals("body") && !up.is("lambda"))) {
            value = up;
            up = value.parent().orElseThrow();
        }
        if (up.is("await", "lambda") || (up.is("for_statement", "for_in_clause") && !follows)) {
            return true;
        }
        if (up.is("argument_list", "call") && !value.field().equals("function")) {
            Node call = up.is("call") ? up : up.parent().orElseThrow();
            Optional<Node> list = call.child("function")
                    .filter(callee -> Trees.lastName(callee).matches("append|add|extend"))
                    .flatMap(callee -> callee.child("object"));
            return SCHEDULER.matcher(Trees.lastName(call)).matches()
                    || (follows
                            && list.filter(holder -> isReadToAwait(file, holder))
                                    .isPresent());
        }
        if (up.is("assignment")) {
            return follows
                    && up.child("left")
                            .filter(holder -> isReadToAwait(file, holder))
                            .isPresent();
        }
        return up.is("return_statement")
                && up.ancestor(Trees.FUNCTION)
                        .filter(caller -> follows && isAwaited(file, caller))
                        .isPresent();
    }

    private boolean isReadToAwait(SourceFile file, Node holder) {
        Span region = holder.isName()
                ? project.scopes(file).around(holder).node().span()
                : file.root().span();
        return file.names(Trees.lastName(holder)).stream()
                .map(Trees::reference)
                .filter(read -> region.contains(read.span()) && read.hasText(holder.text()))
                .filter(read -> !read.field().equals("left") && (!holder.isName() || read.start() > holder.start()))
                .anyMatch(read -> isHandedOn(file, read, /* follows= */ false) && !isLoopedPlainly(read));
    }

    /** A loop over what a call returned is one over coroutines only if it awaits. */
    private static boolean isLoopedPlainly(Node read) {
        return Trees.parent(read, "for_statement", "for_in_clause")
                .map(loop -> loop.is("for_in_clause") ? loop.parent().orElse(loop) : loop)
                .flatMap(loop -> loop.subtree().stream()
                        .flatMap(node -> node.child("left").stream())
                        .findFirst()
                        .filter(item -> !loop.text().contains("await " + item.text())))
                .isPresent();
    }

    /** Whether the callers of a synchronous function await what it returns. */
    private boolean isAwaited(SourceFile file, Node caller) {
        return promises(caller)
                || (!Trees.isAsync(caller)
                        && caller.child("name").stream()
                                .flatMap(name -> project.usesOf(file, name).stream())
                                .anyMatch(use -> Calls.around(
                                                use.file().root().at(use.name().start()))
                                        .filter(call -> isHandedOn(use.file(), call, /* follows= */ false))
                                        .isPresent()));
    }

    private Repair await(SourceFile file, Node call) {
        // The grammar takes the star of `[*f()]` for a part of the call.
        int start = call.start() + (call.text().startsWith("*") ? 1 : 0);
        boolean needsBrackets = call.field().matches("object|function")
                || Trees.holder(call, "subscript", "value").isPresent();
        List<TextEdit> edits = needsBrackets
                ? List.of(TextEdit.insert(start, "(await "), TextEdit.insert(call.end(), ")"))
                : List.of(TextEdit.insert(start, "await "));
        return inAsync(file, call, edits, "Calls `" + function.name() + "`, which is now async");
    }

    private Repair inAsync(SourceFile file, Node call, List<TextEdit> edits, String reason) {
        Node caller = project.scopes(file)
                .around(call)
                .outwards()
                .filter(scope ->
                        !scope.is(Scope.Kind.COMPREHENSION) || scope.node().is("generator_expression"))
                .findFirst()
                .orElseThrow()
                .node();
        if (!caller.is(Trees.FUNCTION)) {
            return Repair.unresolved(file, call.span(), reason + ", where nothing can be awaited");
        }
        if (Trees.isAsync(caller)) {
            return new Repair(file, call.span(), reason, edits, List.of(), List.of());
        }
        Offer async = toggle(caller);
        Offer both = new Offer(
                async.title(),
                Stream.concat(async.edits().stream(), edits.stream()).toList());
        boolean isSpecial =
                caller.child("name").filter(name -> Trees.isDunder(name.text())).isPresent();
        return new Repair(
                file,
                call.span(),
                reason + ", from a function that is not",
                List.of(),
                List.of(),
                isSpecial ? List.of() : List.of(both));
    }

    /** A generator is not awaited, but looped over or entered. */
    private Optional<Repair> enter(SourceFile file, Node call, boolean isAsync) {
        Optional<Node> statement = Trees.parent(call, "for_statement", "for_in_clause")
                .or(() -> Trees.parent(Trees.parent(call, "as_pattern").orElse(call), "with_item")
                        .flatMap(item -> Trees.parent(item, "with_clause"))
                        .filter(clause -> clause.parts().size() == 1)
                        .flatMap(Node::parent));
        String reason = "Calls `" + function.name() + "`, which is " + (isAsync ? "now" : "no longer") + " async";
        return statement
                .filter(each -> Trees.isAsync(each) != isAsync)
                .map(each -> isAsync
                        ? inAsync(file, call, List.of(TextEdit.insert(each.start(), "async ")), reason)
                        : Repair.of(
                                file,
                                reason,
                                TextEdit.delete(new Span(
                                        each.start(), each.children().get(1).start()))));
    }

    private Optional<Repair> unawait(SourceFile file, Node call) {
        return Trees.parent(call, "await")
                .map(await -> Repair.of(
                        file,
                        "Awaits `" + function.name() + "`, which is no longer async",
                        TextEdit.delete(new Span(await.start(), call.start()))));
    }
}
