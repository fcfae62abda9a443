package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.workspace.FileName;
import dev.coedpilot.syntax.go.Meaning.Declared;
import dev.coedpilot.syntax.go.Meaning.Imported;
import dev.coedpilot.syntax.go.Meaning.Other;
import dev.coedpilot.syntax.go.Packages.Import;
import dev.coedpilot.syntax.go.Packages.PackageId;
import dev.coedpilot.syntax.go.Type.Body;
import dev.coedpilot.syntax.go.Type.External;
import dev.coedpilot.syntax.go.Type.Mapping;
import dev.coedpilot.syntax.go.Type.Opaque;
import dev.coedpilot.syntax.go.Type.Sequence;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds what a name means where it stands. */
final class Names {
    private final Program program;
    private final Map<Node, Meaning> meanings = new HashMap<>();
    private final Map<SourceFile, Boolean> misnamedImports = new HashMap<>();

    Names(Program program) {
        this.program = program;
    }

    Meaning meaning(SourceFile file, Node name) {
        Meaning meaning = meanings.get(name);
        if (meaning == null) {
            meaning = resolve(file, name);
            meanings.put(name, meaning);
        }
        return meaning;
    }

    /** For a qualifier it is the alias of its import. */
    Optional<Declaration> declaration(SourceFile file, Node name) {
        Meaning meaning = meaning(file, name);
        return meaning instanceof Imported imported
                ? imported.imported().spec().child("name").flatMap(program.scopes(file)::declaredBy)
                : meaning.declaration();
    }

    /** Of a name or a selector; unsure for anything else. */
    Meaning ofReference(SourceFile file, Node expression) {
        Node node = Trees.inner(expression);
        return node.isName() || node.is("selector_expression", "qualified_type")
                ? Trees.lastName(node).map(name -> meaning(file, name)).orElse(Other.UNSURE)
                : Other.UNSURE;
    }

    /** The path of the library whose member a qualified name is. */
    Optional<String> libraryOf(SourceFile file, Node name) {
        return Trees.operandBefore(name).filter(Node::isName).flatMap(operand -> {
            Meaning qualifier = meaning(file, operand);
            if (qualifier instanceof Imported imported
                    && imported.imported().folder().isEmpty()) {
                return Optional.of(imported.imported().path());
            }
            return qualifier == Other.LIBRARY ? Optional.of("?./" + operand.text()) : Optional.empty();
        });
    }

    boolean isType(SourceFile file, Node expression) {
        Node node = Trees.inner(expression);
        while (node.is("unary_expression", "index_expression", "generic_type", "type_instantiation_expression")) {
            Optional<Node> operand = Trees.indexed(node);
            if (operand.isEmpty()) {
                return false;
            }
            node = Trees.inner(operand.get());
        }
        if (!node.isName() && !node.is("selector_expression", "qualified_type")) {
            return node.type().endsWith("_type");
        }
        Meaning meaning = ofReference(file, node);
        if (meaning instanceof Declared declared) {
            return declared.target().kind() == Kind.TYPE;
        }
        return meaning == Other.PREDECLARED
                && Library.predeclaredType(node.text()).isPresent();
    }

    private Meaning resolve(SourceFile file, Node name) {
        Optional<Declaration> declared = program.scopes(file).declaredBy(name);
        Optional<Node> operand = Trees.operandBefore(name);
        if (declared.isPresent()) {
            return new Declared(declared.get());
        } else if (operand.isPresent()) {
            return selected(file, operand.get(), name.text());
        } else if (Trees.parent(name).is("package_clause")
                || Trees.isIn(name, "name", "parameter_declaration", "variadic_parameter_declaration")) {
            return Other.LIBRARY;
        } else if (name.is("field_identifier") || Trees.parent(name).isError()) {
            return Other.UNSURE;
        } else if (Trees.isKey(name)) {
            return key(file, name);
        }
        Meaning plain = plain(file, name.text(), name.start());
        return plain == Other.MISSING && Trees.nameAfter(name).isPresent() && hasMisnamedImport(file)
                ? Other.LIBRARY
                : plain;
    }

    /** What a name without a qualifier would mean at an offset. */
    Meaning plain(SourceFile file, String name, int offset) {
        Optional<Declaration> local = program.scopes(file).local(name, offset);
        if (local.isPresent()) {
            return new Declared(local.get());
        } else if (name.equals("_")) {
            return Other.PREDECLARED;
        }
        List<Import> imports = program.packages.imports(file);
        for (Import each : imports) {
            if (each.name().equals(name) && (each.hasAlias() || Library.isStandard(each.path()))) {
                return new Imported(each);
            }
        }
        Meaning own = inPackage(file, program.packages.of(file), name);
        if (own instanceof Declared) {
            return own;
        }
        for (Import each : imports) {
            if (each.name().equals(name)) {
                return new Imported(each);
            } else if (each.name().equals(".") && Trees.isExported(name)) {
                Meaning member = inImport(file, each, name);
                if (member instanceof Declared) {
                    return member;
                }
                own = member == Other.MISSING ? own : member;
            }
        }
        return Library.isPredeclared(name) ? Other.PREDECLARED : own;
    }

    /** Only the tests in a package's folder see its tests' names. Of twins, a file means its own. */
    Meaning inPackage(SourceFile from, PackageId id, String name) {
        boolean seesTests =
                Packages.isTest(from.path()) && FileName.folder(from.path()).equals(id.folder());
        return program.topLevel(id, name).stream()
                .filter(each -> !each.node().is("method_declaration"))
                .filter(each -> seesTests || !Packages.isTest(each.file().path()))
                .max(Comparator.comparing(each -> each.file().equals(from)))
                .<Meaning>map(Declared::new)
                .orElseGet(() -> program.mayHide(id, name) ? Other.UNSURE : Other.MISSING);
    }

    Meaning inImport(SourceFile file, Import imported, String name) {
        if (imported.folder().isEmpty()) {
            return Other.LIBRARY;
        }
        return program.packages
                .target(imported)
                .map(id -> inPackage(file, id, name))
                .orElse(Other.MISSING);
    }

    private Meaning selected(SourceFile file, Node operand, String name) {
        if (operand.isName() && meaning(file, operand) instanceof Imported imported) {
            return inImport(file, imported.imported(), name);
        }
        Meaning member = program.members.select(file, program.types.of(file, operand), name);
        return member == Other.UNSURE ? program.members.onlyOne(file, name) : member;
    }

    /** A key is a field's name in a struct, and an expression in a map or an array. */
    private Meaning key(SourceFile file, Node name) {
        Type literal = name.ancestor("literal_value")
                .map(body -> program.types.underlying(program.contexts.literal(file, body)))
                .orElse(Opaque.UNKNOWN);
        if (literal instanceof Body) {
            return program.members.select(file, literal, name.text());
        }
        Meaning plain = plain(file, name.text(), name.start());
        if (literal instanceof Mapping
                || literal instanceof Sequence
                || (literal instanceof External external && Library.isMap(external))) {
            return plain;
        }
        boolean isValue = plain.declaration()
                .filter(each -> each.kind() == Kind.VARIABLE || each.kind() == Kind.PARAMETER)
                .isPresent();
        boolean isExported = Trees.isExported(name.text());
        if (literal instanceof External || literal == Opaque.FOREIGN) {
            if (!isValue
                    || (literal instanceof External external && external.path().equals("C"))) {
                return Other.LIBRARY;
            }
            boolean isStruct = literal instanceof External external && Library.isStandard(external.path());
            return !isExported ? plain : isStruct ? Other.LIBRARY : Other.UNSURE;
        }
        if (!isValue) {
            return program.members.onlyOne(file, name.text());
        }
        return !isExported && program.members.named(file, name.text()).isEmpty() ? plain : Other.UNSURE;
    }

    /** Whether a library's package has another name than its path suggests, which shows in that name's being unused. */
    private boolean hasMisnamedImport(SourceFile file) {
        return misnamedImports.computeIfAbsent(
                file,
                unused -> program.packages.imports(file).stream()
                        .filter(each -> !each.hasAlias() && each.folder().isEmpty() && !Library.isStandard(each.path()))
                        .anyMatch(each -> file.names(each.name()).stream()
                                .noneMatch(name -> Trees.nameAfter(name).isPresent())));
    }

    /** The qualifiers that stand for an import. */
    List<Node> usesOf(SourceFile file, Import imported) {
        return file.names(imported.name()).stream()
                .filter(name ->
                        Trees.nameAfter(name).isPresent() && meaning(file, name).equals(new Imported(imported)))
                .toList();
    }
}
