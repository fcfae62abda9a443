package dev.coedpilot.syntax.ecmascript.scopes;

import static dev.coedpilot.syntax.ecmascript.tree.Nodes.NONE;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.annotation;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.bare;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.child;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.exists;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.holds;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isConstructor;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.isFunction;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.lastName;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.nameOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parametersOf;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.parent;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.part;
import static dev.coedpilot.syntax.ecmascript.tree.Nodes.patternOf;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.syntax.ecmascript.tree.Assignments;
import dev.coedpilot.syntax.ecmascript.tree.Binding;
import dev.coedpilot.syntax.ecmascript.tree.Nodes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** The variables, parameters and fields that surely have a value at a place. */
public final class ValuesInScope {
    private ValuesInScope() {}

    public static List<Resolver.Value> at(FileIndex index, int offset) {
        Node place = index.file().root().at(offset);
        List<Resolver.Value> values = new ArrayList<>();
        Set<String> hidden = new HashSet<>();
        Node member = Assignments.bindingThis(place);
        for (Node scope = place; exists(scope); scope = parent(scope)) {
            index.bindingsIn(scope)
                    .forEach((name, bindings) -> bindings.stream()
                            .filter(each -> each.space() != Binding.Space.TYPE && hidden.add(name))
                            .filter(each -> hasValue(each, place, offset))
                            .forEach(each -> values.add(new Resolver.Value(name, name, typeOf(parent(each.name()))))));
            if (scope.equals(member)
                    && parent(member).is("class_body")
                    && isFunction(member)
                    && !holds(member, "static")
                    && !isConstructor(member)) {
                values.addAll(fieldsOf(index, parent(member)));
            }
        }
        return values;
    }

    private static boolean hasValue(Binding binding, Node place, int offset) {
        Node declarer = binding.declarer();
        if (binding.isParameter() || declarer.is("catch_clause")) {
            return binding.name().end() <= offset;
        }
        if (declarer.is("for_in_statement")) {
            return child(declarer, "body").span().contains(offset);
        }
        Node block = parent(binding.statement());
        return declarer.is("variable_declarator")
                && !binding.isImport()
                && exists(child(declarer, "value"))
                && declarer.end() <= offset
                && block.span().contains(place.span());
    }

    private static List<Resolver.Value> fieldsOf(FileIndex index, Node body) {
        Map<String, Resolver.Value> fields = new LinkedHashMap<>();
        BiConsumer<Node, String> add = (name, type) -> fields.putIfAbsent(
                name.text(), new Resolver.Value(name.text().replace("#", ""), "this." + name.text(), type));
        for (Node member : body.parts()) {
            if (member.is("public_field_definition", "field_definition")
                    && !holds(member, "static")
                    && nameOf(member).isName()) {
                add.accept(nameOf(member), typeOf(member));
            } else if (isConstructor(member)) {
                parametersOf(member).stream()
                        .filter(Nodes::isParameterProperty)
                        .forEach(each -> add.accept(patternOf(each), typeOf(each)));
                child(member, "body").parts().stream()
                        .map(statement -> child(part(statement, 0), "left"))
                        .filter(target ->
                                !index.isTyped() && child(target, "object").is("this") && exists(lastName(target)))
                        .forEach(target -> add.accept(lastName(target), ""));
            }
        }
        return List.copyOf(fields.values());
    }

    private static String typeOf(Node declarer) {
        if (exists(annotation(declarer))) {
            return annotation(declarer).text() + (holds(declarer, "?") ? " | undefined" : "");
        }
        Node value = declarer.is("pair_pattern") ? NONE : bare(child(declarer, "value"));
        return switch (value.type()) {
            case "string", "template_string" -> "string";
            case "number" -> value.text().endsWith("n") ? "bigint" : "number";
            case "true", "false" -> "boolean";
            case "new_expression" ->
                child(value, "constructor").text()
                        + child(value, "type_arguments").text();
            case "as_expression" -> part(value, 1).text();
            default -> "";
        };
    }
}
