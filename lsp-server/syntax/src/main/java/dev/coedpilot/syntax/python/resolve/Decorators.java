package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Parameter;
import dev.coedpilot.syntax.python.resolve.Meaning.Library;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Signatures;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells the decorators that leave a function's parameters alone from those that may not. */
final class Decorators {
    private static final Pattern IDENTITY = Pattern.compile(".*Callable\\[\\[(\\w+)], *\\1].*");

    private Decorators() {}

    static boolean keepSignature(Project project, Binding function) {
        return Trees.decorators(function.node()).stream().allMatch(decorator -> {
            List<Type> types = project.inference()
                    .typeOf(
                            function.scope().scopes(),
                            decorator.child("function").orElse(decorator));
            return types.stream().allMatch(type -> keeps(type, decorator.is("call")));
        });
    }

    private static boolean keeps(Type decorator, boolean isCalled) {
        if (decorator instanceof Library library) {
            return Builtins.SIGNATURE_KEEPERS.contains(library.lastName())
                    || library.name().startsWith("pytest.mark.");
        }
        if (!(decorator instanceof Type.Routine routine)) {
            return false;
        }
        Node function = routine.binding().node();
        if (!isCalled) {
            return keeps(function);
        }
        List<Node> inner = Trees.own(function, Trees.FUNCTION);
        return IDENTITY.matcher(function.child("return_type").map(Node::text).orElse(""))
                        .matches()
                || (inner.size() == 1 && keeps(inner.get(0)));
    }

    /** It says so in its types, returns what it is given, or wraps it in what hands on all arguments as they are. */
    private static boolean keeps(Node decorator) {
        Optional<Parameter> given = Signatures.of(decorator)
                .flatMap(signature -> signature.parameters().stream().findFirst());
        if (given.isEmpty()) {
            return false;
        }
        String name = given.get().name();
        String type = given.get().type();
        if (type.matches("\\w+")
                && !type.matches("Any|Callable")
                && type.equals(decorator.child("return_type").map(Node::text).orElse(""))) {
            return true;
        }
        List<Node> wrappers = Trees.own(decorator, Trees.FUNCTION);
        if (wrappers.isEmpty()) {
            List<Node> returns = Trees.own(decorator, "return_statement");
            return !returns.isEmpty()
                    && returns.stream().allMatch(statement -> statement.hasText("return " + name))
                    && Trees.own(decorator, "assignment").stream()
                            .noneMatch(each -> each.text().startsWith(name + " "));
        }
        return wrappers.stream().allMatch(wrapper -> handsOn(wrapper, name));
    }

    private static boolean handsOn(Node wrapper, String wrapped) {
        List<Parameter> parameters = Signatures.describe(Signatures.parameters(wrapper));
        List<String> own = parameters.stream()
                .map(each -> each.text().replaceFirst("(?s)[:=].*", "").strip())
                .toList();
        List<Node> calls = Trees.own(wrapper, "call").stream()
                .filter(call -> call.child("function")
                        .filter(callee -> callee.hasText(wrapped))
                        .isPresent())
                .toList();
        return own.stream().anyMatch(each -> each.startsWith("*"))
                && !calls.isEmpty()
                && Trees.own(wrapper, "subscript").stream()
                        .noneMatch(each -> each.field().equals("left") && own.contains("**" + Trees.lastName(each)))
                && calls.stream()
                        .allMatch(call -> Trees.arguments(call).stream()
                                .map(Node::text)
                                .toList()
                                .equals(own));
    }
}
