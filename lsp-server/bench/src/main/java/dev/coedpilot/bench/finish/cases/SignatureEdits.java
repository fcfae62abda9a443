package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.TextEdit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Edits of a function's header, and new abstract methods. Each is empty where the declaration does not lend itself. */
final class SignatureEdits {
    private static final String VALUE = "7";

    private final Dialect dialect;
    private final Random random;

    SignatureEdits(Dialect dialect, Random random) {
        this.dialect = dialect;
        this.random = random;
    }

    Optional<UserEdit> parameters(EditKind kind, Declaration function) {
        Signature signature = function.signature().orElseThrow();
        List<Parameter> parameters = new ArrayList<>(signature.parameters());
        // A parameter that is also a property would take a field with it.
        if (Trees.function(function).isEmpty()
                || parameters.stream()
                        .anyMatch(each -> each.name().isEmpty()
                                || each.text().matches("(?s)(public|private|protected|readonly) .*"))) {
            return Optional.empty();
        }
        boolean isSeveral = kind == EditKind.SEVERAL_PARAMETERS;
        List<String> done = new ArrayList<>();
        List<TextEdit> edits = new ArrayList<>();
        if (kind == EditKind.REMOVE_PARAMETER || (isSeveral && (required(parameters) < 2 || random.nextBoolean()))) {
            List<Parameter> plain = parameters.stream()
                    .filter(each -> each.takesPosition() && each.name().matches("\\w+"))
                    .toList();
            List<Node> body = Trees.statements(function);
            if (plain.isEmpty() || body.isEmpty()) {
                return Optional.empty();
            }
            Parameter removed = plain.get(random.nextInt(plain.size()));
            parameters.remove(removed);
            if (function.node().tokens().stream()
                            .filter(token -> token.hasText(removed.name()))
                            .count()
                    > 1) {
                edits.add(
                        Trees.lineBefore(body.get(0), function.file(), dialect.local(removed.name(), removed.type())));
            }
            done.add("removed `" + removed.name() + "`");
        }
        if (kind == EditKind.REORDER_PARAMETERS || (isSeveral && required(parameters) >= 2)) {
            if (required(parameters) < 2) {
                return Optional.empty();
            }
            int second = 1 + random.nextInt(required(parameters) - 1);
            int first = random.nextInt(second);
            done.add("swapped `" + parameters.get(first).name() + "` and `"
                    + parameters.get(second).name() + "`");
            Collections.swap(parameters, first, second);
        }
        List<String> texts = parameters.stream().map(Parameter::text).collect(Collectors.toCollection(ArrayList::new));
        Map<String, String> values = new TreeMap<>();
        if (kind == EditKind.ADD_PARAMETER || isSeveral) {
            String name = dialect == Dialect.PYTHON ? "retry_budget" : "retryBudget";
            texts.add(random.nextInt(required(parameters) + 1), dialect.numberParameter(name));
            values.put(name, VALUE);
            done.add("added `" + name + "`");
        }
        edits.add(listed(texts, signature, function.file()));
        return Optional.of(UserEdit.of(
                        String.join(", ", done) + " in `" + function.name() + "`",
                        function.file(),
                        edits.toArray(TextEdit[]::new))
                .passing(values));
    }

    /** How many at the start every call passes by position. */
    private static int required(List<Parameter> parameters) {
        return (int) parameters.stream()
                .takeWhile(each -> each.takesPosition() && !each.isOptional())
                .count();
    }

    private static TextEdit listed(List<String> texts, Signature signature, SourceFile file) {
        List<Parameter> old = signature.parameters();
        if (old.isEmpty()) {
            boolean followsReceiver = !file.content()
                            .substring(0, signature.list().start())
                            .stripTrailing()
                            .matches("(?s).*[(,]")
                    && !file.content(signature.list()).contains(",");
            return TextEdit.insert(signature.list().end(), (followsReceiver ? ", " : "") + String.join(", ", texts));
        }
        if (texts.isEmpty()) {
            return TextEdit.delete(signature.list());
        }
        Span all = old.get(0).span().union(old.get(old.size() - 1).span());
        boolean isOneEachLine = old.size() > 1
                && file.lineOf(old.get(0).span().end())
                        < file.lineOf(old.get(1).span().start());
        return new TextEdit(
                all,
                String.join(
                        isOneEachLine ? ",\n" + file.indentAt(old.get(1).span().start()) : ", ", texts));
    }

    Optional<UserEdit> result(Declaration function) {
        List<String> results = function.signature().orElseThrow().results();
        return Trees.function(function)
                .flatMap(this::resultNode)
                .filter(unused -> !results.isEmpty())
                .map(node -> {
                    String type =
                            switch (dialect) {
                                case JAVA -> node.text() + "[]";
                                case GO -> "(" + String.join(", ", results) + ", int)";
                                case PYTHON -> "list[" + node.text() + "]";
                                case TYPESCRIPT -> "Array<" + node.text() + ">";
                            };
                    return UserEdit.of(
                            "made `" + function.name() + "` return `" + type + "`",
                            function.file(),
                            new TextEdit(node.span(), type));
                });
    }

    private Optional<Node> resultNode(Node function) {
        return switch (dialect) {
            case JAVA -> function.child("type");
            // The body declares no named results of its own.
            case GO ->
                function.child("result")
                        .filter(result -> !result.is("parameter_list")
                                || result.parts().stream()
                                        .allMatch(each -> each.child("name").isEmpty()));
            case PYTHON -> function.child("return_type");
            case TYPESCRIPT ->
                function.child("return_type")
                        .filter(type -> type.is("type_annotation"))
                        .map(type -> type.parts().get(0));
        };
    }

    Optional<UserEdit> async(Declaration declaration) {
        Optional<Node> found = Trees.function(declaration)
                .filter(function -> function.child("body").isPresent());
        if (dialect == Dialect.JAVA
                || dialect == Dialect.GO
                || found.isEmpty()
                || declaration.signature().orElseThrow().isAsync()
                || declaration.node().text().matches("(?s)@(\\w*property|\\w+\\.setter).*|.*\\byield\\b.*")
                || found.get().childOfType("get", "set").isPresent()) {
            return Optional.empty();
        }
        Node function = found.get();
        int start = function.is("method_definition") ? declaration.nameNode().start() : function.start();
        UserEdit edit = UserEdit.of(
                "made `" + declaration.name() + "` async", declaration.file(), TextEdit.insert(start, "async "));
        if (dialect == Dialect.PYTHON || function.child("return_type").isEmpty()) {
            return Optional.of(edit);
        }
        return resultNode(function)
                .map(type ->
                        edit.and(declaration.file().path(), new TextEdit(type.span(), "Promise<" + type.text() + ">")));
    }

    Optional<UserEdit> abstractMethod(Declaration type) {
        Node node = type.nameNode().parent().orElseThrow();
        Optional<Node> body = node.child("body").or(() -> node.child("type").filter(held -> held.is("interface_type")));
        return body.flatMap(members -> members.parts().stream()
                        .filter(member -> Trees.startsLine(member, type.file()))
                        .reduce((one, next) -> next))
                .flatMap(last -> abstractMethod(node).map(text -> {
                    String indent = type.file().indentAt(last.start());
                    return UserEdit.of(
                            "added an abstract method to `" + type.name() + "`",
                            type.file(),
                            TextEdit.insert(
                                    type.file().wholeLines(last.span()).end(),
                                    "\n" + indent + text.replace("\n", "\n" + indent) + "\n"));
                }));
    }

    private Optional<String> abstractMethod(Node type) {
        boolean isInterface = type.is("interface_declaration");
        return Optional.ofNullable(
                switch (dialect) {
                    case JAVA ->
                        isInterface
                                ? "int retryBudget();"
                                : type.childOfType("modifiers")
                                                .flatMap(all -> all.childOfType("abstract"))
                                                .isPresent()
                                        ? "public abstract int retryBudget();"
                                        : null;
                    case GO -> "RetryBudget() int";
                    case TYPESCRIPT ->
                        isInterface
                                ? "retryBudget(): number;"
                                : type.is("abstract_class_declaration") ? "abstract retryBudget(): number;" : null;
                    case PYTHON -> {
                        String bases =
                                type.child("superclasses").map(Node::text).orElse("");
                        yield bases.contains("Protocol")
                                ? "def retry_budget(self) -> int: ..."
                                : Pattern.compile("@(abc\\.)?abstractmethod")
                                        .matcher(type.text())
                                        .results()
                                        .findFirst()
                                        .map(decorator -> decorator.group() + "\ndef retry_budget(self) -> int: ...")
                                        .orElse(null);
                    }
                });
    }
}
