package dev.coedpilot.syntax.python.tree;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Declaration.Trait;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.python.tree.Binding.Form;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Lists a file's declarations: every definition, and the first binding of any other name. */
public final class Declarations {
    private final Scopes scopes;
    private final Map<Node, Declaration> byNode = new HashMap<>();

    private Declarations(Scopes scopes) {
        this.scopes = scopes;
    }

    public static List<Declaration> of(SourceFile file) {
        Declarations declarations = new Declarations(new Scopes(file));
        List<Binding> bindings = declarations.scopes.bindings().stream()
                .filter(Declarations::declares)
                .sorted(Comparator.comparingInt(binding -> binding.name().start()))
                .toList();
        List<Declaration> all = new ArrayList<>();
        for (Binding binding : bindings) {
            Declaration declaration = declarations.describe(binding);
            declarations.byNode.put(binding.node(), declaration);
            all.add(declaration);
        }
        return all;
    }

    private static boolean declares(Binding binding) {
        return binding.isDefinition()
                || (binding.scope().bindings(binding.name().text()).get(0).equals(binding)
                        && binding.imported().map(Import::renames).orElse(true));
    }

    private Declaration describe(Binding binding) {
        Node node = binding.node();
        Kind kind = kindOf(binding);
        boolean isCalled = kind == Kind.FUNCTION || kind == Kind.CONSTRUCTOR;
        return new Declaration(
                scopes.file(),
                kind,
                binding.name(),
                Trees.decorated(node),
                ownerOf(binding),
                Stream.of("setter", "deleter", "overload")
                        .filter(name -> binding.isDefinition() && Trees.hasDecorator(node, name))
                        .findFirst()
                        .orElse(""),
                node.child(kind == Kind.FIELD && binding.isDefinition() ? "return_type" : "type")
                        .map(Node::text)
                        .orElse(""),
                isCalled ? Signatures.of(node) : Optional.empty(),
                traitsOf(binding));
    }

    private static Kind kindOf(Binding binding) {
        boolean isMember = binding.scope().is(Scope.Kind.CLASS);
        return switch (binding.form()) {
            case CLASS, TYPE -> Kind.TYPE;
            case PARAMETER -> Kind.PARAMETER;
            case IMPORT -> Kind.VARIABLE;
            case TARGET, ATTRIBUTE -> isMember ? Kind.FIELD : Kind.VARIABLE;
            case FUNCTION -> {
                if (isMember && binding.name().hasText("__init__")) {
                    yield Kind.CONSTRUCTOR;
                }
                yield isMember && Trees.isProperty(binding.node()) ? Kind.FIELD : Kind.FUNCTION;
            }
        };
    }

    private Optional<Declaration> ownerOf(Binding binding) {
        Node scope = binding.scope().node();
        return Stream.concat(Stream.of(scope), scope.ancestors())
                .map(byNode::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static Set<Trait> traitsOf(Binding binding) {
        Set<Trait> traits = new HashSet<>();
        if (binding.form() == Form.TARGET || binding.form() == Form.ATTRIBUTE) {
            traits.add(Trait.REBOUND);
        }
        if (isAbstract(binding)) {
            traits.add(Trait.ABSTRACT);
        }
        if (binding.form() == Form.FUNCTION && Trees.hasDecorator(binding.node(), "override")) {
            traits.add(Trait.OVERRIDE);
        }
        return traits;
    }

    /** It is marked so, or is a protocol's method without a body. */
    public static boolean isAbstract(Binding binding) {
        if (binding.form() != Form.FUNCTION || !binding.scope().is(Scope.Kind.CLASS)) {
            return false;
        }
        Node function = binding.node();
        return Trees.hasDecorator(function, "abstractmethod", "abstractproperty")
                || (Trees.hasBase(binding.scope().node(), "Protocol")
                        && !Trees.hasDecorator(function, "overload")
                        && function.child("body").stream()
                                .flatMap(body -> body.parts().stream())
                                .allMatch(Declarations::doesNothing));
    }

    private static boolean doesNothing(Node statement) {
        return statement.is("pass_statement")
                || (statement.is("expression_statement")
                        && statement.childOfType("ellipsis", "string").isPresent());
    }
}
