package dev.coedpilot.syntax.java;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer.Carried;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.java.ecj.Symbol;
import dev.coedpilot.syntax.java.ecj.TypeScope;
import dev.coedpilot.syntax.java.ecj.TypeScope.Member;
import java.util.List;
import java.util.Optional;

/** A point inside a type, with what names mean there and how something must be named there. */
record Place(Meanings meanings, SourceFile file, int offset, TypeScope scope) {
    static Optional<Place> at(Meanings meanings, SourceFile file, int offset) {
        return meanings.semantics().scopeAt(file.path(), offset).map(scope -> new Place(meanings, file, offset, scope));
    }

    Imports imports() {
        return new Imports(file);
    }

    Values values() {
        return new Values(meanings, file, offset);
    }

    Optional<Declaration> local(String name) {
        return meanings.locals(file).find(name, offset);
    }

    /** A local class, or a method's type parameter. */
    Optional<Declaration> localType(String name) {
        return file.names(name).stream()
                .flatMap(token -> meanings.declaredAt(file, token.start()).stream())
                .filter(each -> each.kind() == Declaration.Kind.TYPE
                        && each.owner()
                                .filter(owner -> owner.kind() != Declaration.Kind.TYPE)
                                .isPresent())
                .filter(each -> each.node()
                        .ancestor("block", "constructor_body", "method_declaration", "constructor_declaration")
                        .filter(around -> around.span().contains(offset))
                        .isPresent())
                .findFirst();
    }

    /** The body of the innermost type, if its {@code this} is there. */
    Optional<Node> instance() {
        return file.root()
                .at(offset)
                .ancestors()
                .filter(Trees::isTypeBody)
                .findFirst()
                .filter(values()::hasInstanceOf);
    }

    /** Empty unless it exists and is accessible. Code that is no test's cannot reach into tests. */
    Optional<Member> find(String qualifiedName, boolean isMethod) {
        return scope.qualified(List.of(qualifiedName.split("\\.", -1)), isMethod)
                .filter(member -> !member.symbol().path().contains("src/test/")
                        || file.path().contains("src/test/"));
    }

    /** A type by its simple name, imported if need be; by its qualified name where that is taken. */
    Optional<Carried> nameType(String qualifiedName) {
        return find(qualifiedName, false).flatMap(type -> {
            boolean isHidden = localType(type.name()).isPresent();
            Optional<Member> visible = scope.type(type.name());
            if (!isHidden && visible.filter(type::isSameAs).isPresent()) {
                return Optional.of(new Carried(type.name(), List.of()));
            }
            if (isHidden || visible.isPresent() || imports().single(type.name()).isPresent()) {
                return Optional.of(new Carried(type.qualifiedName(), List.of()))
                        .filter(unused -> !type.owner().isEmpty());
            }
            boolean isImportable = !meanings.semantics()
                            .index()
                            .packageOf(type.symbol().path())
                            .isEmpty()
                    || type.symbol().equals(Symbol.LIBRARY);
            return Optional.of(
                    isImportable
                            ? new Carried(type.name(), List.of(imports().add(type.qualifiedName(), false)))
                            : new Carried(type.qualifiedName(), List.of()));
        });
    }

    /** A static member, after its type. */
    Optional<Carried> nameMember(String owner, String name, boolean isMethod) {
        return find(owner + "." + name, isMethod)
                .filter(Member::isStatic)
                .flatMap(unused -> nameType(owner))
                .map(type -> new Carried(type.code() + "." + name, type.imports()));
    }
}
