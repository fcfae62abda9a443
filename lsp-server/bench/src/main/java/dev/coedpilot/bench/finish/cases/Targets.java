package dev.coedpilot.bench.finish.cases;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import java.util.regex.Pattern;

/** Which declarations each kind of edit is for. */
final class Targets {
    /** Names that the language gives a meaning. */
    private static final Pattern RESERVED =
            Pattern.compile("_|self|cls|this|main|init|constructor|__\\w+__|.*[^\\w$].*");

    private final Dialect dialect;

    Targets(Dialect dialect) {
        this.dialect = dialect;
    }

    boolean fits(EditKind kind, Declaration target) {
        Kind is = target.kind();
        if (kind == EditKind.MOVE_FILE) {
            return dialect == Dialect.JAVA
                    ? target.has(Declaration.Trait.NAMES_FILE)
                    : target.equals(target.file().declarations().get(0));
        }
        if (is == Kind.CONSTRUCTOR) {
            return kind.changesParameters() && target.signature().isPresent();
        }
        if (RESERVED.matcher(target.name()).matches()
                || Trees.isInImport(target.nameNode())
                || Trees.isTypeParameter(target)
                || target.nameNode().type().startsWith("shorthand")) {
            return false;
        }
        boolean isMember = is != Kind.TYPE && !target.isLocal();
        return switch (kind) {
            case RENAME_LOCAL -> is == Kind.VARIABLE && target.isLocal();
            case RENAME_PARAMETER -> is == Kind.PARAMETER && !isComponent(target) && !isInjected(target);
            case RENAME_FIELD -> is == Kind.FIELD && !isEnumConstant(target) && !isComponent(target);
            case RENAME_COMPONENT -> is == Kind.FIELD && isComponent(target);
            case RENAME_ENUM_CONSTANT -> isEnumConstant(target);
            case RENAME_FUNCTION -> is == Kind.FUNCTION;
            case RENAME_CLASS, ADD_ABSTRACT_METHOD -> is == Kind.TYPE;
            case RENAME_AT_USE, MOVE_DECLARATION -> !target.isLocal();
            case DELETE -> isMember;
            default -> isMember && target.signature().isPresent();
        };
    }

    private static boolean isComponent(Declaration target) {
        return target.nameNode()
                .ancestor("formal_parameters")
                .flatMap(Node::parent)
                .filter(owner -> owner.is("record_declaration"))
                .isPresent();
    }

    private boolean isEnumConstant(Declaration target) {
        return switch (dialect) {
            case JAVA, TYPESCRIPT ->
                target.nameNode()
                        .parent()
                        .filter(parent -> parent.is("enum_constant", "enum_assignment") || parent.is("enum_body"))
                        .isPresent();
            case GO ->
                !target.isLocal()
                        && target.nameNode()
                                .ancestor("const_declaration")
                                .filter(group -> group.parts().size() > 1)
                                .isPresent();
            case PYTHON ->
                target.kind() == Kind.FIELD
                        && target.owner()
                                .flatMap(type -> type.nameNode().parent())
                                .flatMap(type -> type.child("superclasses"))
                                .filter(bases -> bases.text().contains("Enum"))
                                .isPresent();
        };
    }

    /** Pytest fills a test's and a fixture's parameters by their names. */
    private boolean isInjected(Declaration parameter) {
        return dialect == Dialect.PYTHON
                && parameter
                        .owner()
                        .filter(function -> function.name().startsWith("test")
                                || function.node().text().matches("(?s)@[\\w.]*fixture.*"))
                        .isPresent();
    }
}
