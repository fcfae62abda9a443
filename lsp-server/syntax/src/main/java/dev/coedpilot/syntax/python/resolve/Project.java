package dev.coedpilot.syntax.python.resolve;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.python.tree.Binding;
import dev.coedpilot.syntax.python.tree.Scopes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The Python of one codebase. Its parts ask each other, as a name's meaning depends on types and a type on names. */
public final class Project {
    private final Codebase codebase;
    private final Language language;
    private final Map<SourceFile, Scopes> scopes = new HashMap<>();
    private final Map<SourceFile, Map<Node, Declaration>> declarations = new HashMap<>();
    private final Modules modules;
    private final Names names;
    private final Classes classes;
    private final Members members;
    private final Inference inference;
    private final Variables variables;
    private final Dangling dangling;

    Project(Codebase codebase, Language language) {
        this.codebase = codebase;
        this.language = language;
        modules = new Modules(codebase.paths(language));
        names = new Names(this);
        classes = new Classes(this);
        members = new Members(this);
        inference = new Inference(this);
        variables = new Variables(this);
        dangling = new Dangling(this);
    }

    public static Project of(Codebase codebase, Language language) {
        return ((PythonResolver) codebase.resolver(language)).project();
    }

    public Codebase codebase() {
        return codebase;
    }

    public Language language() {
        return language;
    }

    public Resolver resolver() {
        return codebase.resolver(language);
    }

    /** The uses of what a name stands for. */
    public List<Use> usesOf(SourceFile file, Node name) {
        return resolver()
                .declarationOf(file, name)
                .map(resolver()::usages)
                .map(Usages::uses)
                .orElse(List.of());
    }

    public Modules modules() {
        return modules;
    }

    public Names names() {
        return names;
    }

    public Classes classes() {
        return classes;
    }

    Members members() {
        return members;
    }

    Inference inference() {
        return inference;
    }

    public Dangling dangling() {
        return dangling;
    }

    Variables variables() {
        return variables;
    }

    public Scopes scopes(SourceFile file) {
        return scopes.computeIfAbsent(file, Scopes::new);
    }

    /** Empty for a package without {@code __init__}. */
    public Optional<Scopes> scopes(Meaning.Module module) {
        return modules.pathOf(module).flatMap(codebase::file).map(this::scopes);
    }

    public List<SourceFile> filesWith(String name) {
        return codebase.filesWith(language, name);
    }

    public List<Type> typeOf(SourceFile file, Node expression) {
        return inference.typeOf(scopes(file), expression);
    }

    public List<Type> allowedBy(SourceFile file, Node annotation) {
        return Annotations.read(this, scopes(file), annotation);
    }

    /** The type that a parameter or an assignment declares, in an annotation or in a comment. */
    public Optional<List<Type>> declaredBy(SourceFile file, Node holder) {
        return Annotations.declared(this, scopes(file), holder);
    }

    /** For an annotation of another text, as if it stood at a place. */
    public List<Type> allowedBy(SourceFile file, Node place, Node annotation) {
        return new Annotations(this, scopes(file).around(place), place.start(), 0, Map.of()).read(annotation);
    }

    /** The parameter or field that an argument is surely given to. */
    public Optional<Binding> filledBy(SourceFile file, Node argument) {
        return new Keywords(this).filledBy(scopes(file), argument);
    }

    /** Whether a use of a variable may see the value that one of its bindings gives it. */
    public boolean reaches(Binding variable, SourceFile file, Node name) {
        return !file.equals(variable.scope().file())
                || name.field().equals("attribute")
                || Flow.reaching(Meaning.Symbol.of(variable), scopes(file).around(name), name.start())
                        .contains(variable);
    }

    public Optional<Binding> bindingOf(Declaration declaration) {
        return scopes(declaration.file()).bindingAt(declaration.nameNode());
    }

    Optional<Declaration> declarationAt(Binding binding) {
        return Optional.ofNullable(declarations
                .computeIfAbsent(
                        binding.scope().file(),
                        file -> file.declarations().stream()
                                .collect(Collectors.toMap(Declaration::nameNode, each -> each)))
                .get(binding.name()));
    }
}
