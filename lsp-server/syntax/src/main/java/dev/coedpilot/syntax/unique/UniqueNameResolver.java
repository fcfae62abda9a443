package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.Resolver;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Usages;
import dev.coedpilot.engine.syntax.Use;
import dev.coedpilot.syntax.unique.Meaning.Certainty;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Settles a name where only one declaration, or one family of them, can be meant. */
final class UniqueNameResolver implements Resolver {
    private final NameIndex index;
    private final Meanings meanings;

    UniqueNameResolver(Codebase codebase, Language language, Dialect dialect) {
        index = new NameIndex(codebase, language, dialect);
        meanings = new Meanings(index, dialect, dialect.visibility(codebase));
    }

    @Override
    public Usages usages(Declaration declaration) {
        return index.declaredAt(declaration.file(), declaration.nameNode())
                .map(this::usages)
                .orElse(Usages.of(List.of(), List.of()));
    }

    private Usages usages(Binding binding) {
        Families families = meanings.families();
        Set<Binding> family = families.of(binding);
        List<Mention> mentions = mentionsFor(binding);
        List<Meaning> found = mentions.stream().map(meanings::of).toList();
        boolean isAlsoForeign = found.stream()
                .anyMatch(each -> each.certainty() == Certainty.FOREIGN
                        && each.candidates().stream().anyMatch(family::contains));
        List<Use> uses = new ArrayList<>();
        List<Use> unsettled = new ArrayList<>();
        for (int at = 0; at < mentions.size(); at++) {
            Meaning meaning = found.get(at);
            if (meaning.candidates().stream().anyMatch(family::contains)) {
                boolean isSure = meaning.certainty() == Certainty.EVIDENT
                        || (meaning.certainty() == Certainty.BY_NAME && !isAlsoForeign);
                (isSure ? uses : unsettled).add(mentions.get(at).use());
            }
        }
        families.doubtful(binding)
                .forEach(each -> unsettled.add(new Use(each.file(), each.name().span(), Use.Role.OTHER)));
        List<Binding> others =
                family.stream().filter(each -> !each.equals(binding)).toList();
        return new Usages(
                others.stream().map(Binding::declaration).toList(),
                others.stream()
                        .filter(each -> families.overrides(binding, each))
                        .map(Binding::declaration)
                        .toList(),
                uses,
                unsettled,
                families.isBoundByLibrary(binding));
    }

    /** Outside its scope, only an argument's name or a macro's body can mean a local. */
    private List<Mention> mentionsFor(Binding binding) {
        String name = binding.name().text();
        Site site = binding.site();
        List<SourceFile> files =
                site.isLocal() && !site.is(Kind.PARAMETER) ? List.of(binding.file()) : index.filesWith(name);
        return files.stream()
                .flatMap(file -> index.mentionsIn(file, name).stream())
                .filter(mention -> !site.isLocal()
                        || switch (mention.form()) {
                            case CONSTRUCTOR, KEYWORD, EXPANDED -> true;
                            case PLAIN, TYPE ->
                                mention.file().equals(binding.file())
                                        && site.covers(mention.span().start());
                            case MEMBER, FOREIGN -> false;
                        })
                .toList();
    }

    @Override
    public Optional<Declaration> declarationOf(SourceFile file, Node name) {
        return meanings.of(file, name).sure().map(Binding::declaration);
    }

    /** A library, a macro or generated code could supply any name. */
    @Override
    public boolean isDangling(SourceFile file, Span name) {
        return false;
    }

    @Override
    public List<Value> valuesAt(SourceFile file, int offset) {
        return List.of();
    }
}
