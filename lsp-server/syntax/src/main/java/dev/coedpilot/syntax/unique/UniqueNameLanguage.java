package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Call;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Declaration.Trait;
import dev.coedpilot.engine.syntax.Fixer;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A language whose declarations have no signatures, so that only their renames are followed. */
public final class UniqueNameLanguage implements Language {
    private final Dialect dialect;

    private record Found(Node name, Site site) {}

    private UniqueNameLanguage(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Rust, C with C++, C# and Kotlin. */
    public static List<Language> all() {
        return Stream.of(new Rust(), new CFamily(), new CSharp(), new Kotlin())
                .<Language>map(UniqueNameLanguage::new)
                .toList();
    }

    @Override
    public Set<String> extensions() {
        return dialect.extensions();
    }

    @Override
    public Node parse(String path, String content) {
        return dialect.parse(path, content);
    }

    @Override
    public List<Declaration> declarations(SourceFile file) {
        List<Found> found = file.root().tokens().stream()
                .flatMap(token -> dialect.siteOf(file, token).map(site -> new Found(token, site)).stream())
                .sorted(Comparator.<Found>comparingInt(
                                each -> each.site().node().start())
                        .thenComparingInt(each -> -each.site().node().end()))
                .toList();
        List<Declaration> all = new ArrayList<>();
        Deque<Declaration> around = new ArrayDeque<>();
        for (Found each : found) {
            Node node = each.site().node();
            while (!around.isEmpty() && !isStrictlyAround(around.element().node(), node)) {
                around.pop();
            }
            Declaration declaration = declare(file, each, Optional.ofNullable(around.peek()));
            all.add(declaration);
            around.push(declaration);
        }
        return all;
    }

    private static boolean isStrictlyAround(Node outer, Node inner) {
        return !outer.equals(inner) && outer.span().contains(inner.span());
    }

    private static Declaration declare(SourceFile file, Found found, Optional<Declaration> owner) {
        Site site = found.site();
        String qualifier = Stream.concat(site.holder().stream(), site.contract().stream())
                .filter(name -> owner.filter(each -> each.kind() == Kind.TYPE).isEmpty())
                .map(Node::text)
                .collect(Collectors.joining(" as "));
        Set<Trait> traits = site.has(Site.Mark.OVERRIDE) ? Set.of(Trait.OVERRIDE) : Set.of();
        return new Declaration(
                file, site.kind(), found.name(), site.node(), owner, qualifier, "", Optional.empty(), traits);
    }

    @Override
    public boolean isImport(Node statement) {
        return statement.is(
                "use_declaration", "preproc_include", "using_declaration", "using_directive", "import_list");
    }

    @Override
    public Optional<Call> callAt(Node callee) {
        return Optional.empty();
    }

    @Override
    public Resolver resolver(Codebase codebase) {
        return new UniqueNameResolver(codebase, this, dialect);
    }

    @Override
    public Fixer fixer(Codebase before, Codebase now) {
        return new Fixer() {};
    }
}
