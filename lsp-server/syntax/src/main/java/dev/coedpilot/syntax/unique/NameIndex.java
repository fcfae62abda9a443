package dev.coedpilot.syntax.unique;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Language;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.Use.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a name is declared and mentioned in the files of one language. It parses only those that hold the name. */
final class NameIndex {
    private static final Pattern LINK_START = Pattern.compile("(?:(?<![\\w\\])])\\[`?|cref=\")$");

    private final Codebase codebase;
    private final Language language;
    private final Dialect dialect;
    private final Map<String, List<SourceFile>> files = new HashMap<>();
    private final Map<SourceFile, Map<String, List<Binding>>> bindings = new HashMap<>();
    private final Map<String, List<Binding>> nonLocal = new HashMap<>();

    NameIndex(Codebase codebase, Language language, Dialect dialect) {
        this.codebase = codebase;
        this.language = language;
        this.dialect = dialect;
    }

    /** The codebase's own index takes {@code $} for a letter, and so would miss a name in a string's template. */
    List<SourceFile> filesWith(String name) {
        return files.computeIfAbsent(
                name,
                unused -> codebase.paths(language).stream()
                        .filter(path -> codebase.snapshot().text(path).lines().stream()
                                .anyMatch(line -> find(name, line, 0) >= 0))
                        .flatMap(path -> codebase.file(path).stream())
                        .toList());
    }

    private static int find(String word, String text, int from) {
        int start = word.isEmpty() ? -1 : text.indexOf(word, from);
        while (start >= 0 && (isLetter(text, start - 1) || isLetter(text, start + word.length()))) {
            start = text.indexOf(word, start + 1);
        }
        return start;
    }

    private static boolean isLetter(String text, int offset) {
        return offset >= 0 && offset < text.length() && Character.isUnicodeIdentifierPart(text.charAt(offset));
    }

    /** Without constructors, whose names stand for their types. */
    List<Binding> declaredIn(SourceFile file, String name) {
        return bindings.computeIfAbsent(
                        file,
                        unused -> file.declarations().stream()
                                .filter(each -> each.kind() != Kind.CONSTRUCTOR)
                                .flatMap(each ->
                                        dialect
                                                .siteOf(file, each.nameNode())
                                                .map(site -> new Binding(each, site))
                                                .stream())
                                .collect(Collectors.groupingBy(
                                        each -> each.name().text())))
                .getOrDefault(name, List.of());
    }

    Optional<Binding> declaredAt(SourceFile file, Node name) {
        return declaredIn(file, name.text()).stream()
                .filter(each -> each.name().equals(name))
                .findFirst();
    }

    List<Binding> declared(String name) {
        return filesWith(name).stream()
                .flatMap(file -> declaredIn(file, name).stream())
                .toList();
    }

    List<Binding> nonLocal(String name) {
        return nonLocal.computeIfAbsent(
                name,
                unused -> declared(name).stream()
                        .filter(each -> !each.site().isLocal())
                        .toList());
    }

    List<Mention> mentionsIn(SourceFile file, String name) {
        codebase.cancellation().check();
        List<Mention> all = new ArrayList<>();
        for (int start = find(name, file.content(), 0); start >= 0; start = find(name, file.content(), start + 1)) {
            all.addAll(mentionsAt(file, new Span(start, start + name.length())));
        }
        return all;
    }

    List<Mention> mentionsAt(SourceFile file, Span span) {
        Node node = file.root().at(span.start());
        Mention word = Mention.plain(file, node, span);
        if (node.isComment() || node.ancestors().limit(2).anyMatch(Node::isComment)) {
            return isLink(word) ? List.of(word.in(Role.DOC)) : List.of();
        }
        if (node.isName() && !node.span().equals(span)) {
            return List.of();
        }
        return dialect.mentions(word.doubtfulIf(node.ancestors().anyMatch(Node::isError)));
    }

    private static boolean isLink(Mention word) {
        String before = word.textBefore();
        return Stream.of("///", "//!", "/**", "*").anyMatch(before.stripLeading()::startsWith)
                && LINK_START.matcher(before).find()
                && Stream.of("]", "`]", "\"").anyMatch(word::isFollowedBy)
                && !word.isFollowedBy("](");
    }
}
