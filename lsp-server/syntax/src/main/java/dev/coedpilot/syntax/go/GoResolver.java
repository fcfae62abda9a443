package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.syntax.go.Meaning.Declared;
import dev.coedpilot.syntax.go.Meaning.Member;
import dev.coedpilot.syntax.go.Meaning.Other;
import dev.coedpilot.syntax.go.Type.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Answers the engine's questions about the names of a {@link Program}. */
final class GoResolver implements Resolver {
    final Program program;
    final Families families;

    GoResolver(Program program) {
        this.program = program;
        families = new Families(program);
    }

    @Override
    public Usages usages(Declaration declaration) {
        return new UsageFinder(program, families).of(declaration);
    }

    @Override
    public Optional<Declaration> declarationOf(SourceFile file, Node name) {
        return name.isName() ? program.names.declaration(file, name) : Optional.empty();
    }

    @Override
    public boolean isDangling(SourceFile file, Span span) {
        Node name = file.root().at(span.start());
        if (!name.isName() || !name.span().equals(span)) {
            return false;
        }
        // What follows a qualifier whose import is gone dangles with it.
        Optional<Node> qualifier = Trees.operandBefore(name).filter(Node::isName);
        return program.names.meaning(file, name) == Other.MISSING
                || (qualifier.isPresent() && program.names.meaning(file, qualifier.get()) == Other.MISSING);
    }

    /** The locals, the fields of a method's receiver, and the variables and constants of the file. */
    @Override
    public List<Value> valuesAt(SourceFile file, int offset) {
        List<Value> values = new ArrayList<>();
        List<Value> fields = new ArrayList<>();
        for (Declaration local : program.scopes(file).localsAt(offset)) {
            if (isReadable(local, offset)) {
                values.add(value(local, offset));
                if (Trees.parent(Trees.parent(local.nameNode())).field().equals("receiver")) {
                    fields.addAll(fieldsOf(local));
                }
            }
        }
        values.addAll(fields);
        file.declarations().stream()
                .filter(each ->
                        program.isTopLevel(each) && !each.node().span().contains(offset) && isReadable(each, offset))
                .forEach(each -> values.add(value(each, offset)));
        return values;
    }

    /** A named result has no value of its own until something sets it. */
    private boolean isReadable(Declaration declaration, int offset) {
        return (declaration.kind() == Kind.PARAMETER || declaration.kind() == Kind.VARIABLE)
                && !Trees.parent(Trees.parent(declaration.nameNode())).field().equals("result")
                && program.names
                        .plain(declaration.file(), declaration.name(), offset)
                        .equals(new Declared(declaration));
    }

    private Value value(Declaration variable, int offset) {
        SourceFile file = variable.file();
        String type = variable.type().isEmpty()
                ? new Spelling(program, file)
                        .of(program.types.narrowed(variable, file.root().at(offset)))
                        .orElse("")
                : variable.type().replaceFirst("^\\.\\.\\.", "[]");
        return new Value(variable.name(), variable.name(), type);
    }

    private List<Value> fieldsOf(Declaration receiver) {
        SourceFile file = receiver.file();
        List<Value> fields = new ArrayList<>();
        if (program.types.underlying(program.types.of(receiver).pointee()) instanceof Body struct) {
            for (String name : program.members.fieldNames(struct)) {
                if (!name.equals("_") && program.members.select(file, struct, name) instanceof Member field) {
                    Optional<String> type = new Spelling(program, file).of(program.members.typeOf(field));
                    fields.add(new Value(name, receiver.name() + "." + name, type.orElse("")));
                }
            }
        }
        return fields;
    }
}
