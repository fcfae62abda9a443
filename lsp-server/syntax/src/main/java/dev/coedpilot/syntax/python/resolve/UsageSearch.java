package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.engine.syntax.Use.Renaming;
import dev.coedpilot.engine.syntax.Use.Role;
import dev.coedpilot.syntax.python.resolve.Family.Verdict;
import dev.coedpilot.syntax.python.resolve.Meaning.Symbol;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Calls;
import dev.coedpilot.syntax.python.tree.Import;
import dev.coedpilot.syntax.python.tree.Scope;
import dev.coedpilot.syntax.python.tree.Scopes;
import dev.coedpilot.syntax.python.tree.Trees;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a binding's name in the text, and keeps the places that resolve to it. */
final class UsageSearch {
    private final Project project;
    private final Binding binding;
    private final Family family;
    private final boolean isRedefined;
    private final boolean hasSureSignature;
    private final Set<Use> uses = new LinkedHashSet<>();
    private final Set<Use> unsettled = new LinkedHashSet<>();
    private final Set<Symbol> aliases = new HashSet<>();

    UsageSearch(Project project, Binding binding) {
        this.project = project;
        this.binding = binding;
        family = Family.of(project, binding);
        isRedefined = Family.isRedefined(binding);
        hasSureSignature = binding.form() != Binding.Form.FUNCTION
                || (Decorators.keepSignature(project, binding)
                        && Symbol.of(binding).bindings().stream()
                                .noneMatch(each -> each.form() == Binding.Form.TARGET));
    }

    Usages usages() {
        search(family, /* isAlias= */ false);
        List<Binding> relatives = family.symbols().stream()
                .flatMap(symbol -> symbol.bindings().stream())
                .filter(each ->
                        !each.equals(binding) && !(isRedefined && each.scope().equals(binding.scope())))
                .toList();
        Scope type = memberOf(binding);
        List<Scope> bases = type.is(Scope.Kind.CLASS) ? project.classes().order(type) : List.of();
        List<Declaration> overridden = declarations(
                relatives.stream().filter(each -> !memberOf(each).equals(type) && bases.contains(memberOf(each))));
        return new Usages(
                declarations(relatives.stream()),
                overridden,
                List.copyOf(uses),
                List.copyOf(unsettled),
                Stream.concat(Stream.of(binding), relatives.stream()).anyMatch(this::isBoundByLibrary));
    }

    private static Scope memberOf(Binding binding) {
        return binding.form() == Binding.Form.PARAMETER
                ? binding.scope().methodOf().orElse(binding.scope())
                : binding.scope();
    }

    private List<Declaration> declarations(Stream<Binding> bindings) {
        return bindings.flatMap(each -> project.declarationAt(each).stream()).toList();
    }

    /** A special name, or a method that overrides something although no class of the project above it has one. */
    private boolean isBoundByLibrary(Binding member) {
        String name = member.name().text();
        Scope scope = member.scope();
        if (Trees.isDunder(name)) {
            return scope.is(Scope.Kind.CLASS) ? !name.equals("__init__") : name.matches("__(all|getattr|dir|path)__");
        }
        return member.form() == Binding.Form.FUNCTION
                && scope.is(Scope.Kind.CLASS)
                && project.classes().hasLibraryBase(scope)
                && project.classes().members(scope, name).size() == 1
                && (Trees.hasDecorator(member.node(), "override")
                        || name.matches("(setUp|tearDown)(Class)?")
                        || Trees.own(member.node(), "attribute").stream()
                                .anyMatch(each -> each.text().startsWith("super(")
                                        && Trees.lastName(each).equals(name)));
    }

    private void search(Family sought, boolean isAlias) {
        Symbol first = sought.symbols().iterator().next();
        String name = first.name();
        boolean isLocal = !first.isMember() && !first.scope().is(Scope.Kind.MODULE);
        if (isLocal || (first.isMember() && Classes.isMangled(name))) {
            for (Symbol symbol : sought.symbols()) {
                // A constructor's parameters may be documented with its class.
                Scope scope = symbol.scope();
                Span span = (scope.name().equals("__init__") ? scope.methodOf().orElse(scope) : scope)
                        .node()
                        .span();
                scope.file().occurrences(name).stream()
                        .filter(span::contains)
                        .forEach(word -> visit(sought, scope.file(), word, isAlias));
            }
            if (!isAlias && binding.form() == Binding.Form.PARAMETER) {
                searchKeywords(name);
            }
            return;
        }
        for (SourceFile file : project.filesWith(name)) {
            file.occurrences(name).forEach(word -> visit(sought, file, word, isAlias));
        }
    }

    private void searchKeywords(String name) {
        Scope function = binding.scope();
        if (!Family.takesKeyword(function, name) && !function.node().is("lambda")) {
            return;
        }
        boolean isNested = function.outwards().skip(1).anyMatch(scope -> scope.is(Scope.Kind.FUNCTION));
        Pattern keyword = Pattern.compile("(?:^|[(,])\\s*" + Pattern.quote(name) + "\\s*=");
        Codebase codebase = project.codebase();
        for (String path : isNested ? List.of(function.file().path()) : codebase.pathsWith(project.language(), name)) {
            if (codebase.snapshot().text(path).lines().stream()
                    .anyMatch(
                            line -> line.contains(name) && keyword.matcher(line).find())) {
                SourceFile file = codebase.file(path).orElseThrow();
                file.names(name).stream()
                        .filter(UsageSearch::isKeyword)
                        .forEach(token -> visit(family, file, token.span(), /* isAlias= */ false));
            }
        }
    }

    private static boolean isKeyword(Node token) {
        return Trees.holder(token, "keyword_argument", "name").isPresent();
    }

    private void visit(Family sought, SourceFile file, Span word, boolean isAlias) {
        Node token = file.root().at(word.start());
        Renaming renaming = isAlias ? Renaming.ALIAS : Renaming.PLAIN;
        if (!token.isName() || !token.span().equals(word)) {
            Mention.at(project, file, word).ifPresent(mention -> {
                Verdict verdict = sought.judge(mention.meanings());
                if (verdict == Verdict.YES || !isOfFunction()) {
                    add(verdict, new Use(file, word, mention.role(), renaming));
                }
            });
            return;
        }
        if (!mayBe(sought, token)) {
            return;
        }
        Scopes scopes = project.scopes(file);
        Optional<Binding> bound = scopes.bindingAt(token);
        boolean isOwn =
                bound.filter(each -> sought.symbols().contains(Symbol.of(each))).isPresent();
        if (isOwn && project.declarationAt(bound.get()).isPresent()) {
            return;
        }
        Optional<Import> imported = scopes.importAround(token);
        if (isOwn && imported.isPresent() && imported.get().alias().isEmpty()) {
            // It binds the name too, but to something that keeps its own.
            Renaming aliased = isAlias ? renaming : new Renaming(token.text() + " as ", "", false);
            add(imported.get().isFrom() ? Verdict.YES : Verdict.MAYBE, new Use(file, word, Role.IMPORT, aliased));
            return;
        }
        Verdict verdict = refine(sought.judge(project.names().at(file, token)), scopes, token);
        if (imported.isPresent()) {
            visitImport(verdict, scopes, imported.get(), token, renaming);
        } else {
            add(verdict, new Use(file, word, verdict == Verdict.NO ? Role.OTHER : roleOf(scopes, token), renaming));
            if (verdict == Verdict.YES && binding.form() == Binding.Form.FUNCTION) {
                followAssignment(scopes, token);
            }
        }
    }

    private boolean isOfFunction() {
        return !binding.scope().is(Scope.Kind.CLASS) && !binding.scope().is(Scope.Kind.MODULE);
    }

    /** Whether a name stands where the symbol could be named at all. */
    private boolean mayBe(Family sought, Node token) {
        Symbol first = sought.symbols().iterator().next();
        if (isKeyword(token)) {
            return binding.form() == Binding.Form.PARAMETER
                    || (first.isMember() && binding.form() == Binding.Form.TARGET);
        }
        boolean isAttribute = token.field().equals("attribute")
                || Trees.parent(token, "keyword_pattern").isPresent();
        return !isAttribute || first.isMember() || first.scope().is(Scope.Kind.MODULE);
    }

    private Verdict refine(Verdict verdict, Scopes scopes, Node token) {
        if (verdict == Verdict.YES && isRedefined) {
            List<Binding> reaching =
                    scopes.equals(binding.scope().scopes()) && !token.field().equals("attribute")
                            ? Flow.reaching(Symbol.of(binding), scopes.around(token), token.start())
                            : Symbol.of(binding).bindings();
            if (!reaching.equals(List.of(binding))) {
                return reaching.contains(binding) ? Verdict.MAYBE : Verdict.NO;
            }
        }
        if (verdict == Verdict.MAYBE
                && isKeyword(token)
                && binding.scope().is(Scope.Kind.FUNCTION)
                && !binding.scope().node().is("lambda")) {
            // A method of another name is not this function, whatever its receiver is.
            String method = binding.scope().name();
            boolean isOther = token.ancestor("call")
                    .flatMap(call -> call.child("function"))
                    .filter(callee ->
                            callee.is("attribute") && !Trees.lastName(callee).equals(method))
                    .isPresent();
            return isOther && !Trees.isDunder(method) ? Verdict.NO : verdict;
        }
        boolean asksForFixture = Fixtures.isFixture(binding)
                && project.names().at(scopes.file(), token).stream()
                        .anyMatch(each -> each instanceof Symbol symbol
                                && symbol.bindings().get(0).form() == Binding.Form.PARAMETER
                                && Fixtures.of(project, symbol.bindings().get(0))
                                        .equals(Optional.of(binding)));
        return asksForFixture ? Verdict.MAYBE : verdict;
    }

    private void visitImport(Verdict verdict, Scopes scopes, Import imported, Node token, Renaming renaming) {
        Optional<Symbol> bound = scopes.bindingAt(imported.bound()).map(Symbol::of);
        boolean isShared =
                bound.filter(each -> !project.names().isImported(each)).isPresent();
        // Where other bindings share the name, as a fallback does, the name stays.
        boolean needsAlias = isShared && imported.alias().isEmpty() && !renaming.isAlias();
        add(
                verdict,
                new Use(
                        scopes.file(),
                        token.span(),
                        Role.IMPORT,
                        needsAlias ? new Renaming("", " as " + token.text(), false) : renaming));
        if (verdict == Verdict.YES && imported.renames() && !isShared && !token.equals(imported.bound())) {
            bound.ifPresent(this::follow);
        }
    }

    /** After {@code g = f}, a call of {@code g} is one of {@code f}. */
    private void followAssignment(Scopes scopes, Node token) {
        if (binding.scope().is(Scope.Kind.CLASS) && token.field().equals("attribute") && isUnbound(scopes, token)) {
            return;
        }
        Trees.holder(Trees.reference(token), "assignment", "right")
                .flatMap(assignment -> assignment.child("left"))
                .flatMap(scopes::bindingAt)
                .map(Symbol::of)
                .filter(alias ->
                        alias.bindings().size() == 1 && !family.symbols().contains(alias))
                .filter(alias -> alias.isMember()
                        ? alias.scope().equals(binding.scope())
                        : !binding.scope().is(Scope.Kind.CLASS) || token.field().equals("attribute"))
                .ifPresent(this::follow);
    }

    private void follow(Symbol alias) {
        if (aliases.add(alias)) {
            search(new Family(project, Set.of(alias)), /* isAlias= */ true);
        }
    }

    private Role roleOf(Scopes scopes, Node token) {
        if (!hasSureSignature) {
            return Role.OTHER;
        }
        if (Calls.around(token).isEmpty()) {
            return binding.form() == Binding.Form.FUNCTION ? Role.EXACT_REFERENCE : Role.OTHER;
        }
        boolean isMethod = binding.form() == Binding.Form.FUNCTION
                && binding.body().receiver().isPresent();
        return isMethod && isUnbound(scopes, token) ? Role.UNBOUND_CALL : Role.CALL;
    }

    private boolean isUnbound(Scopes scopes, Node token) {
        Optional<Node> object = Trees.reference(token).child("object");
        if (object.isEmpty()) {
            return scopes.around(token).equals(binding.scope());
        }
        boolean isOfClass = project.inference().typeOf(scopes, object.get()).stream()
                .anyMatch(type -> type instanceof Type.ClassObject);
        return token.hasText("__new__") || (isOfClass && !Variables.takesClass(binding.node()));
    }

    private void add(Verdict verdict, Use use) {
        if (verdict == Verdict.YES) {
            uses.add(use);
        } else if (verdict == Verdict.MAYBE && !use.renaming().isAlias()) {
            unsettled.add(use);
        }
    }
}
