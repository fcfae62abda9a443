package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Declaration.Trait;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Signature;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One file's declarations, and the blocks in which they can be named. */
final class Scopes {
    private static final Set<String> FUNCTIONS =
            Set.of("function_declaration", "method_declaration", "func_literal", "method_elem");
    private static final Set<String> BLOCKS = Set.of(
            "block",
            "if_statement",
            "for_statement",
            "expression_switch_statement",
            "type_switch_statement",
            "expression_case",
            "type_case",
            "communication_case",
            "default_case");

    private final SourceFile file;
    private final List<Declaration> declarations = new ArrayList<>();
    private final Map<Node, Declaration> byName = new HashMap<>();
    private final Map<Node, Map<String, List<Binding>>> blocks = new HashMap<>();
    private final Map<String, List<Declaration>> topLevel = new HashMap<>();
    private final Set<Node> redeclared = new HashSet<>();
    private final Deque<Owner> owners = new ArrayDeque<>();

    /** @param from where its scope starts, which for a variable is after its value */
    private record Binding(Declaration declaration, int from) {}

    private record Owner(Declaration declaration, int end) {}

    Scopes(SourceFile file) {
        this.file = file;
        for (Node node : file.root().subtree()) {
            while (!owners.isEmpty() && owners.element().end() <= node.start()) {
                owners.pop();
            }
            read(node);
        }
    }

    List<Declaration> declarations() {
        return declarations.stream()
                .map(each -> redeclared.contains(each.nameNode()) ? rebound(each) : each)
                .toList();
    }

    Optional<Declaration> declaredBy(Node name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** With the methods of that name. */
    List<Declaration> topLevel(String name) {
        return topLevel.getOrDefault(name, List.of());
    }

    /** What a name means at an offset, if a function or a generic type around it declares that. */
    Optional<Declaration> local(String name, int offset) {
        for (Node block : blocksAround(offset)) {
            List<Binding> bindings = blocks.getOrDefault(block, Map.of()).getOrDefault(name, List.of());
            for (int index = bindings.size() - 1; index >= 0; index--) {
                if (bindings.get(index).from() <= offset) {
                    return Optional.of(bindings.get(index).declaration());
                }
            }
        }
        return Optional.empty();
    }

    /** Innermost and latest first, with those that are hidden. */
    List<Declaration> localsAt(int offset) {
        return blocksAround(offset).stream()
                .flatMap(block -> blocks.getOrDefault(block, Map.of()).values().stream())
                .flatMap(List::stream)
                .filter(binding -> binding.from() <= offset)
                .map(Binding::declaration)
                .sorted(Comparator.comparingInt(each -> -each.nameNode().start()))
                .toList();
    }

    private List<Node> blocksAround(int offset) {
        Node node = file.root().at(offset);
        return Stream.concat(Stream.of(node), node.ancestors())
                .filter(blocks::containsKey)
                .toList();
    }

    private void read(Node node) {
        switch (node.type()) {
            case "function_declaration", "method_declaration", "method_elem" -> function(node);
            case "type_spec", "type_alias" -> {
                for (Node name : node.children("name")) {
                    declare(Kind.TYPE, name, whole(node), "").ifPresent(type -> {
                        bind(type, blockOf(node), name.start());
                        owners.push(new Owner(type, node.end()));
                    });
                }
            }
            case "type_parameter_declaration" ->
                node.children("name").forEach(name -> typeParameter(name, Trees.parent(Trees.parent(node))));
            case "parameter_declaration", "variadic_parameter_declaration" -> parameters(node);
            case "field_declaration" -> fields(node);
            case "var_spec", "const_spec", "short_var_declaration" -> variables(node, Trees.targets(node));
            case "range_clause", "receive_statement" -> {
                if (node.childOfType(":=").isPresent()) {
                    variables(node, Trees.targets(node));
                }
            }
            case "identifier" -> {
                if (Trees.parent(node).field().equals("alias")) {
                    Node statement = Trees.statementOf(node);
                    int from = statement.child("value").orElse(node).end();
                    declare(Kind.VARIABLE, node, node, "").ifPresent(each -> bind(each, statement, from));
                }
            }
            case "import_spec" -> node.children("name").forEach(name -> declare(Kind.VARIABLE, name, node, ""));
            default -> {}
        }
    }

    private void function(Node node) {
        Optional<Node> name = node.child("name").filter(Scopes::isDeclarable);
        if (name.isEmpty()) {
            return;
        }
        boolean isAbstract = node.is("method_elem");
        Declaration function = add(new Declaration(
                file,
                Kind.FUNCTION,
                name.get(),
                node,
                owner(),
                Trees.receiverType(node)
                        .flatMap(Trees::lastName)
                        .map(Node::text)
                        .orElse(""),
                "",
                Signatures.of(node),
                isAbstract ? Set.of(Trait.ABSTRACT) : Set.of()));
        if (!isAbstract) {
            bind(function, file.root(), 0);
        }
        owners.push(new Owner(function, node.end()));
    }

    private void typeParameter(Node name, Node generic) {
        declare(Kind.TYPE, name, name, "").ifPresent(each -> bind(each, generic, generic.start()));
    }

    private void parameters(Node group) {
        Node list = Trees.parent(group);
        Node function = Trees.parent(list);
        if (!FUNCTIONS.contains(function.type())) {
            return;
        }
        Kind kind = list.field().equals("result") ? Kind.VARIABLE : Kind.PARAMETER;
        int from = function.child("body").map(Node::start).orElse(function.end());
        List<Node> names = group.children("name");
        for (Node name : names) {
            declare(kind, name, names.size() == 1 ? group : name, Signatures.typeOf(group))
                    .ifPresent(each -> bind(each, function, from));
        }
        if (list.field().equals("receiver")) {
            Trees.receiverTypeParameters(function).forEach(name -> typeParameter(name, function));
        }
    }

    private void fields(Node node) {
        List<Node> names = node.children("name");
        names.forEach(name -> declare(Kind.FIELD, name, names.size() == 1 ? node : name, Signatures.typeOf(node)));
        own(names, node);
    }

    private void variables(Node statement, List<Node> names) {
        Node block = blockOf(statement);
        List<Node> values = Trees.values(statement);
        for (Node name : names) {
            List<Binding> earlier = blocks.getOrDefault(block, Map.of()).getOrDefault(name.text(), List.of());
            if (statement.is("short_var_declaration") && !earlier.isEmpty()) {
                redeclared.add(earlier.get(0).declaration().nameNode());
            } else if (isDeclarable(name)) {
                boolean isAlone = names.size() == 1;
                Optional<Signature> signature = values.stream()
                        .filter(value -> isAlone && value.is("func_literal") && !statement.is("range_clause"))
                        .findFirst()
                        .flatMap(Signatures::of);
                Node node = isAlone ? whole(statement) : name;
                String type = Signatures.typeOf(statement);
                bind(
                        add(new Declaration(file, Kind.VARIABLE, name, node, owner(), "", type, signature, Set.of())),
                        block,
                        statement.end());
            }
        }
        own(names, statement);
    }

    /** What several names share goes to the first. Locals own nothing but what is in a literal that is theirs alone. */
    private void own(List<Node> names, Node statement) {
        names.stream()
                .flatMap(name -> declaredBy(name).stream())
                .findFirst()
                .filter(first -> names.size() == 1 || !first.isLocal())
                .ifPresent(first -> owners.push(new Owner(first, statement.end())));
    }

    private Optional<Declaration> declare(Kind kind, Node name, Node node, String type) {
        return isDeclarable(name)
                ? Optional.of(
                        add(new Declaration(file, kind, name, node, owner(), "", type, Optional.empty(), Set.of())))
                : Optional.empty();
    }

    private Declaration add(Declaration declaration) {
        declarations.add(declaration);
        byName.put(declaration.nameNode(), declaration);
        return declaration;
    }

    private void bind(Declaration declaration, Node block, int from) {
        if (block.parent().isEmpty()) {
            topLevel.computeIfAbsent(declaration.name(), unused -> new ArrayList<>())
                    .add(declaration);
        } else {
            blocks.computeIfAbsent(block, unused -> new HashMap<>())
                    .computeIfAbsent(declaration.name(), unused -> new ArrayList<>())
                    .add(new Binding(declaration, from));
        }
    }

    private Optional<Declaration> owner() {
        return Optional.ofNullable(owners.peek()).map(Owner::declaration);
    }

    /** A function's parameters and the statements of its body share one block. */
    private Node blockOf(Node statement) {
        Node block = statement
                .ancestors()
                .filter(each -> BLOCKS.contains(each.type()))
                .findFirst()
                .orElse(file.root());
        return FUNCTIONS.contains(Trees.parent(block).type()) ? Trees.parent(block) : block;
    }

    /** With its keyword, unless it is in a group. */
    private static Node whole(Node spec) {
        Node parent = Trees.parent(spec);
        return parent.is("type_declaration", "var_declaration", "const_declaration")
                        && !parent.children().get(1).is("(")
                ? parent
                : spec;
    }

    private static boolean isDeclarable(Node name) {
        return name.isName() && !name.span().isEmpty() && !name.hasText("_");
    }

    private static Declaration rebound(Declaration variable) {
        return variable.kind() == Kind.PARAMETER
                ? variable
                : new Declaration(
                        variable.file(),
                        variable.kind(),
                        variable.nameNode(),
                        variable.node(),
                        variable.owner(),
                        variable.qualifier(),
                        variable.type(),
                        variable.signature(),
                        Set.of(Trait.REBOUND));
    }
}
