package dev.coedpilot.syntax.go;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.syntax.Use.Renaming;
import dev.coedpilot.engine.syntax.Use.Role;
import dev.coedpilot.syntax.go.Families.Family;
import dev.coedpilot.syntax.go.Meaning.Imported;
import dev.coedpilot.syntax.go.Meaning.Other;
import dev.coedpilot.syntax.go.Packages.PackageId;
import dev.coedpilot.syntax.go.Type.External;
import dev.coedpilot.syntax.go.Type.Func;
import dev.coedpilot.syntax.go.Type.Opaque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the names that stand for a declaration or its family, in code and in documentation. */
final class UsageFinder {
    private static final Pattern FIRST_WORD =
            Pattern.compile("(?://|/\\*)\\s*(?:(?:An?|The) (?=\\p{Lu}))?([\\p{L}\\p{Nd}_]+)");
    private static final Pattern LINK =
            Pattern.compile("(?<![\\p{L}\\p{Nd}_\\])])\\[\\*?([\\p{L}\\p{Nd}_.]+)](?![\\p{L}\\p{Nd}_(\\[])");
    private static final Set<String> TAKE_ANY_VALUE = Set.of("fmt", "log", "reflect", "runtime");

    private final Program program;
    private final Families families;

    UsageFinder(Program program, Families families) {
        this.program = program;
        this.families = families;
    }

    Usages of(Declaration declaration) {
        Family family = families.of(declaration);
        List<Use> uses = new ArrayList<>();
        List<Use> unsettled = new ArrayList<>();
        List<Use> maybeEmbedded = new ArrayList<>();
        boolean isEmbedded = false;
        for (SourceFile file : filesToSearch(declaration)) {
            program.codebase.cancellation().check();
            for (Node name : file.names(declaration.name())) {
                Meaning meaning = program.names.meaning(file, name);
                Optional<Declaration> target = program.names.declaration(file, name);
                if (target.filter(family.members()::contains).isPresent()) {
                    if (!target.get().nameNode().equals(name)) {
                        uses.add(use(file, name, declaration));
                        uses.addAll(aliasedCalls(file, name, declaration));
                        isEmbedded |= Members.embedding(name).isPresent();
                    }
                } else if (target.filter(family.possible()::contains).isPresent()
                        || (meaning == Other.UNSURE && mayMean(name, declaration))) {
                    unsettled.add(use(file, name, declaration));
                } else if (meaning == Other.UNSURE && declaration.kind() == Kind.TYPE) {
                    maybeEmbedded.add(use(file, name, declaration));
                }
            }
            if (!isInOneFile(declaration)) {
                uses.addAll(links(file, declaration.name(), family.members()));
            }
        }
        unsettled.addAll(isEmbedded ? maybeEmbedded : List.of());
        family.members().forEach(member -> docName(member).ifPresent(uses::add));
        return new Usages(
                family.members().stream().skip(1).toList(),
                family.overridden(),
                uses,
                unsettled,
                isEntryPoint(declaration) || isDictated(declaration, family));
    }

    /** An interface of the project's own is free to change, unless what implements it has other duties. */
    private boolean isDictated(Declaration declaration, Family family) {
        return families.isDictated(declaration)
                && family.members().stream().anyMatch(member -> member.node().is("method_declaration"));
    }

    private boolean isEntryPoint(Declaration declaration) {
        return declaration.node().is("function_declaration")
                && (declaration.name().equals("init")
                        || (declaration.name().equals("main")
                                && program.packages
                                        .of(declaration.file())
                                        .name()
                                        .equals("main")));
    }

    private static boolean isMember(Declaration declaration) {
        return declaration.kind() == Kind.FIELD || Families.isMethod(declaration);
    }

    private boolean isInOneFile(Declaration declaration) {
        return !isMember(declaration) && !program.isTopLevel(declaration);
    }

    private List<SourceFile> filesToSearch(Declaration declaration) {
        PackageId home = program.packages.of(declaration.file());
        if (isInOneFile(declaration)) {
            return List.of(declaration.file());
        }
        // A member, or a type as an embedded field, is selected without an import.
        return isMember(declaration) || declaration.kind() == Kind.TYPE
                ? program.filesNaming(declaration.name(), home)
                : program.importersNaming(declaration.name(), home);
    }

    private static boolean mayMean(Node name, Declaration declaration) {
        if (Trees.operandBefore(name).isPresent()) {
            return isMember(declaration);
        } else if (Trees.isKey(name)) {
            return declaration.kind() != Kind.FUNCTION && declaration.kind() != Kind.TYPE;
        }
        return Trees.parent(name).isError() || isMember(declaration) == name.is("field_identifier");
    }

    private Use use(SourceFile file, Node name, Declaration declaration) {
        return new Use(file, name.span(), role(file, name, declaration));
    }

    private Role role(SourceFile file, Node name, Declaration declaration) {
        if (declaration.signature().isEmpty()) {
            return Role.OTHER;
        } else if (Trees.callOf(name).isPresent()) {
            boolean isUnbound = Trees.operandBefore(name)
                    .filter(operand -> program.names.isType(file, operand))
                    .isPresent();
            return isUnbound ? Role.UNBOUND_CALL : Role.CALL;
        }
        return needsItsSignature(file, Trees.outer(Trees.reference(name))) ? Role.EXACT_REFERENCE : Role.OTHER;
    }

    /** It does not where the type is inferred or is an interface, or where another signature is wanted already. */
    private boolean needsItsSignature(SourceFile file, Node reference) {
        Type expected = program.types.underlying(program.contexts.expected(file, reference));
        Node parent = Trees.parent(reference);
        if (expected instanceof Func) {
            return !expected.differsFrom(program.types.of(file, reference));
        } else if (expected != Opaque.UNKNOWN) {
            return expected instanceof External || expected == Opaque.FOREIGN;
        }
        return parent.is("argument_list")
                && Trees.callee(Trees.parent(parent))
                        .flatMap(Trees::lastName)
                        .flatMap(callee -> program.names.libraryOf(file, callee))
                        .filter(TAKE_ANY_VALUE::contains)
                        .isEmpty();
    }

    /** The calls of a variable that takes its type from a function, as after {@code send := client.Send}. */
    private List<Use> aliasedCalls(SourceFile file, Node name, Declaration declaration) {
        Node reference = Trees.reference(name);
        Node statement = Trees.statementOf(reference);
        if (declaration.kind() != Kind.FUNCTION
                || !statement.is("short_var_declaration", "var_spec")
                || statement.child("type").isPresent()
                || Trees.operandBefore(name)
                        .filter(type -> program.names.isType(file, type))
                        .isPresent()) {
            return List.of();
        }
        int index = Trees.values(statement).indexOf(reference);
        List<Node> targets = Trees.targets(statement);
        return index < 0 || index >= targets.size()
                ? List.of()
                : program.scopes(file).declaredBy(targets.get(index)).stream()
                        .flatMap(alias -> of(alias).uses().stream())
                        .filter(use -> use.role() != Role.DOC
                                && Trees.callOf(use.file().root().at(use.name().start()))
                                        .isPresent())
                        .map(use -> new Use(use.file(), use.name(), Role.CALL, Renaming.ALIAS))
                        .toList();
    }

    /** The word that starts the comment above a declaration, if that is its name. */
    private Optional<Use> docName(Declaration declaration) {
        SourceFile file = declaration.file();
        if (isInOneFile(declaration)) {
            return Optional.empty();
        }
        Optional<Use> found = Optional.empty();
        int line = file.lineOf(declaration.nameNode().start()) - 1;
        while (line >= 0) {
            String text = file.text().line(line);
            Node comment = file.root()
                    .at(file.lineStart(line)
                            + text.length()
                            - text.stripLeading().length());
            if (!comment.isComment() || text.isBlank()) {
                break;
            }
            Matcher first = FIRST_WORD.matcher(comment.text());
            if (first.lookingAt() && first.group(1).equals(declaration.name())) {
                Span word = new Span(comment.start() + first.start(1), comment.start() + first.end(1));
                found = Optional.of(new Use(file, word, Role.DOC));
            }
            line = file.lineOf(comment.start()) - 1;
        }
        return found;
    }

    /** Such as {@code [Cart]}, {@code [Cart.Add]} and {@code [shop.Cart]}. */
    private List<Use> links(SourceFile file, String name, Set<Declaration> family) {
        List<Use> uses = new ArrayList<>();
        List<Node> comments = file.occurrences(name).stream()
                .map(word -> file.root().at(word.start()))
                .filter(Node::isComment)
                .distinct()
                .toList();
        for (Node comment : comments) {
            Matcher link = LINK.matcher(comment.text());
            while (link.find()) {
                int start = comment.start() + link.start(1);
                Meaning meaning = null;
                for (String part : link.group(1).split("\\.", -1)) {
                    meaning = meaning == null ? linked(file, part) : linked(file, meaning, part);
                    if (part.equals(name)
                            && meaning.declaration().filter(family::contains).isPresent()) {
                        uses.add(new Use(file, new Span(start, start + part.length()), Role.DOC));
                    }
                    start += part.length() + 1;
                }
            }
        }
        return uses;
    }

    private Meaning linked(SourceFile file, String name) {
        return program.names.plain(file, name, 0);
    }

    private Meaning linked(SourceFile file, Meaning owner, String name) {
        if (owner instanceof Imported imported) {
            return program.names.inImport(file, imported.imported(), name);
        }
        return owner.declaration()
                .filter(type -> type.kind() == Kind.TYPE)
                .map(type -> program.members.select(file, program.types.of(type), name))
                .orElse(Other.UNSURE);
    }
}
