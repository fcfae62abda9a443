package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver.Value;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The variables and fields that surely have a value at a place. */
final class Values {
    private Values() {}

    static List<Value> at(Project project, SourceFile file, int offset) {
        Scope inner = project.scopes(file).around(file.root().at(offset));
        List<Value> all = new ArrayList<>();
        boolean runsLater = false;
        for (Scope scope : inner.outwards().toList()) {
            for (String name : scope.names()) {
                if (inner.owner(name, offset).equals(Optional.of(scope))) {
                    int place = runsLater && scope.is(Scope.Kind.MODULE)
                            ? scope.node().end()
                            : offset;
                    scope.bindings(name).stream()
                            .filter(binding -> hasValue(binding) && Flow.precedes(binding, place))
                            .findFirst()
                            .ifPresent(binding -> all.add(new Value(name, name, typeOf(binding))));
                }
            }
            addFields(project, scope, offset, all);
            runsLater |= scope.is(Scope.Kind.FUNCTION);
        }
        return all;
    }

    private static void addFields(Project project, Scope method, int offset, List<Value> all) {
        Optional<Node> receiver = method.receiver();
        if (receiver.isEmpty() || method.methodOf().isEmpty()) {
            return;
        }
        Set<String> seen = new HashSet<>();
        for (Scope type : project.classes().order(method.methodOf().get())) {
            for (String name : type.names()) {
                type.bindings(name).stream()
                        .filter(field -> isSet(field, method, offset) && !Trees.isDunder(name))
                        .filter(field ->
                                !Classes.isMangled(name) || method.methodOf().equals(Optional.of(type)))
                        .findFirst()
                        .filter(unused -> seen.add(name))
                        .ifPresent(
                                field -> all.add(new Value(name, receiver.get().text() + "." + name, typeOf(field))));
            }
        }
    }

    private static boolean isSet(Binding field, Scope method, int offset) {
        boolean hasInstance = !Variables.takesClass(method.node());
        if (field.form() == Binding.Form.TARGET) {
            return hasValue(field) || (hasInstance && !method.name().equals("__init__"));
        }
        if (field.form() != Binding.Form.ATTRIBUTE || !hasValue(field)) {
            return false;
        }
        Scope setter = field.scope().scopes().around(field.name());
        return setter.equals(method)
                ? Flow.precedes(field, offset)
                : hasInstance
                        && setter.name().equals("__init__")
                        && !method.name().equals("__init__")
                        && Trees.statement(field.name())
                                .parent()
                                .equals(setter.node().child("body"));
    }

    private static boolean hasValue(Binding binding) {
        return switch (binding.form()) {
            case PARAMETER -> true;
            case TARGET, ATTRIBUTE ->
                !binding.node().is("assignment")
                        || binding.node().child("right").isPresent();
            case FUNCTION, CLASS, TYPE, IMPORT -> false;
        };
    }

    private static String typeOf(Binding binding) {
        Node node = binding.node();
        if (node.text().startsWith("*")) {
            return "";
        }
        return node.child("type")
                .map(Node::text)
                .or(() -> node.child("right").map(value -> evident(binding, value)))
                .orElse("");
    }

    private static String evident(Binding binding, Node value) {
        return switch (value.type()) {
            case "string" -> value.text().matches("(?is)r?b.*") ? "bytes" : "str";
            case "integer" -> "int";
            case "float" -> "float";
            case "true", "false" -> "bool";
            case "call" ->
                Trees.lastName(value).matches("[A-Z].*")
                        ? value.child("function").map(Node::text).orElse("")
                        : "";
            case "identifier" ->
                binding.scope().scopes().around(value).bindings(value.text()).stream()
                        .filter(each -> each.form() == Binding.Form.PARAMETER)
                        .map(Values::typeOf)
                        .findFirst()
                        .orElse("");
            default -> "";
        };
    }
}
