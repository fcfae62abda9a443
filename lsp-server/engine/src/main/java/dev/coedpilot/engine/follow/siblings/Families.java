package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the members that the edits of one file have added, with their siblings. */
final class Families {
    /** A list that holds so many on either side of a new member says all that the farther ones would. */
    private static final int NEIGHBOURS = 12;

    /** An item is named by one of its first words. */
    private static final int LEADING_WORDS = 8;

    private static final Pattern WORD =
            Pattern.compile("(?<![\\w$])[\\p{L}_$][\\p{L}\\d_$]*+(?:-[\\p{L}\\d_]++){0,8}+");
    private static final Pattern MODIFIER = Pattern.compile("\\b(?:static|private|export)\\b");

    private final SourceFile file;
    private final NavigableMap<Integer, Addition> additions = new TreeMap<>();

    /** Lines that an edit took away. Where one comes back it has only moved. */
    private final Set<String> removed = new HashSet<>();

    private record Addition(Edit edit, Set<String> oldNames) {}

    /** What declarations must share to be siblings. */
    private record Likeness(Declaration.Kind kind, Optional<Declaration> owner, String qualifier, String style) {}

    private Families(SourceFile file, List<Edit> edits) {
        this.file = file;
        for (Edit edit : edits) {
            Set<String> oldNames = new HashSet<>(Names.in(edit.change().before()));
            for (String line : edit.change().before()) {
                removed.add(line.strip());
                WORD.matcher(line).results().forEach(word -> oldNames.add(word.group()));
            }
            if (!edit.range().isEmpty()) {
                additions.put(edit.range().start(), new Addition(edit, oldNames));
            }
        }
    }

    static List<Family> in(SourceFile file, List<Edit> edits) {
        Families families = new Families(file, edits);
        return families.additions.isEmpty()
                ? List.of()
                : Stream.concat(families.declared(), families.listed()).toList();
    }

    private Optional<Edit> adding(String name, int offset) {
        int line = file.lineOf(offset);
        return Optional.ofNullable(additions.floorEntry(line))
                .map(Map.Entry::getValue)
                .filter(addition -> addition.edit().range().contains(line)
                        && !addition.oldNames().contains(name)
                        && !removed.contains(file.text().line(line).strip()))
                .map(Addition::edit);
    }

    private boolean isEdited(Span span) {
        Map.Entry<Integer, Addition> last = additions.floorEntry(file.lineOf(span.end()));
        return last != null && last.getValue().edit().range().end() > file.lineOf(span.start());
    }

    private Stream<Family> declared() {
        Map<Likeness, List<Declaration>> alike = file.declarations().stream()
                .filter(each -> each.kind() != Declaration.Kind.CONSTRUCTOR
                        && (each.kind() == Declaration.Kind.PARAMETER || !each.isLocal())
                        && !Spelling.words(each.name()).isEmpty()
                        && !Locations.isInImport(file, each.nameNode().start()))
                .collect(Collectors.groupingBy(this::likeness, LinkedHashMap::new, Collectors.toList()));
        return alike.values().stream()
                .filter(all ->
                        all.stream().anyMatch(each -> isEdited(each.nameNode().span())))
                .flatMap(Families::byBlock)
                .flatMap(all -> families(
                        kindOf(all.get(0)),
                        all.get(0).owner(),
                        all.stream().map(this::member).toList()));
    }

    private Likeness likeness(Declaration declaration) {
        String name = declaration.name();
        int start = declaration.nameNode().start();
        String lead = file.content(new Span(Math.max(file.lineStart(file.lineOf(start)), start - 80), start));
        String modifiers =
                MODIFIER.matcher(lead).results().map(MatchResult::group).collect(Collectors.joining());
        String casing = name.startsWith("__")
                ? "__"
                : name.startsWith("_") ? "_" : Character.isUpperCase(name.charAt(0)) ? "A" : "a";
        boolean isParameter = declaration.kind() == Declaration.Kind.PARAMETER;
        return new Likeness(
                declaration.kind(),
                declaration.owner(),
                declaration.qualifier(),
                isParameter ? "" : modifiers + casing + declaration.has(Declaration.Trait.OVERRIDE));
    }

    /** A block of constants is a family of its own, and so are the parameters of each nameless function. */
    private static Stream<List<Declaration>> byBlock(List<Declaration> all) {
        Declaration.Kind kind = all.get(0).kind();
        if (kind != Declaration.Kind.VARIABLE && kind != Declaration.Kind.PARAMETER) {
            return Stream.of(all);
        }
        Collection<List<Declaration>> blocks = all.stream()
                .collect(Collectors.groupingBy(each -> each.node().parent(), LinkedHashMap::new, Collectors.toList()))
                .values();
        return Stream.concat(
                blocks.stream().filter(block -> block.size() > 1),
                Stream.of(blocks.stream()
                                .filter(block -> block.size() == 1 && kind == Declaration.Kind.VARIABLE)
                                .map(block -> block.get(0))
                                .toList())
                        .filter(single -> !single.isEmpty()));
    }

    private static Family.Kind kindOf(Declaration declaration) {
        return switch (declaration.kind()) {
            case FIELD -> Family.Kind.FIELD;
            case FUNCTION, CONSTRUCTOR -> Family.Kind.FUNCTION;
            case PARAMETER -> Family.Kind.PARAMETER;
            case TYPE, VARIABLE -> Family.Kind.GLOBAL;
        };
    }

    private Member member(Declaration declaration) {
        String name = declaration.name();
        String type = declaration
                .signature()
                .map(signature -> "(" + file.content(signature.list()) + ")" + signature.results())
                .orElse(declaration.type());
        return new Member(
                name,
                name,
                type,
                declaration.node().text(),
                declaration.nameNode().start(),
                adding(name, declaration.nameNode().start()));
    }

    private Stream<Family> listed() {
        Set<Integer> declared = file.declarations().stream()
                .filter(each -> each.kind() != Declaration.Kind.FIELD || !each.isLocal())
                .map(each -> each.nameNode().start())
                .collect(Collectors.toSet());
        return file.root().subtree(node -> isEdited(node.span()) && !node.isString()).stream()
                .filter(node -> isEdited(node.span()))
                .flatMap(node -> TreeSeries.of(node).stream()
                        .flatMap(items -> listed(items, declared, node.field().equals("arguments"))));
    }

    /** Items are siblings if they read alike up to the word in which they differ. */
    private Stream<Family> listed(List<Series.Item> items, Set<Integer> declared, boolean areArguments) {
        record Lead(String type, String text) {}
        Map<Lead, List<Member>> byLead = new LinkedHashMap<>();
        for (Series.Item item : items) {
            if (items.size() < 3 || Locations.isInImport(file, item.span().start())) {
                continue;
            }
            int start = item.span().start();
            Matcher word =
                    WORD.matcher(file.content()).region(start, item.span().end());
            String text = file.content(item.span());
            for (int count = 0; count < LEADING_WORDS && word.find() && !declared.contains(word.start()); count++) {
                String name = word.group();
                if (!Names.isKeyword(name)
                        && !(areArguments && text.equals(name))
                        && !Spelling.words(name).isEmpty()) {
                    byLead.computeIfAbsent(
                                    new Lead(item.type(), text.substring(0, word.start() - start)),
                                    unused -> new ArrayList<>())
                            .add(new Member(name, name, "", text, word.start(), adding(name, word.start())));
                }
            }
        }
        return byLead.values().stream().flatMap(members -> families(Family.Kind.ITEM, Optional.empty(), members));
    }

    /** All of them, and those whose names start or end as a new one's does. */
    private Stream<Family> families(Family.Kind kind, Optional<Declaration> owner, List<Member> all) {
        Set<String> oldNames =
                all.stream().filter(each -> !each.isNew()).map(Member::name).collect(Collectors.toSet());
        List<Member> members = all.stream()
                .filter(each -> !each.isNew() || !oldNames.contains(each.name()))
                .toList();
        if (oldNames.size() < 2 || members.stream().noneMatch(Member::isNew)) {
            return Stream.empty();
        }
        return Stream.of(
                        Stream.of(members),
                        sharing(members, words -> words.get(0)),
                        sharing(members, words -> words.get(words.size() - 1)))
                .flatMap(Function.identity())
                .filter(some -> some.stream().anyMatch(Member::isNew))
                .distinct()
                .map(some -> new Family(file, kind, owner, nearNewOnes(some)))
                .filter(family -> family.oldCount() >= 2);
    }

    private static Stream<List<Member>> sharing(List<Member> members, Function<List<String>, String> word) {
        return members.stream()
                .filter(each -> Spelling.words(each.name()).size() > 1)
                .collect(Collectors.groupingBy(
                        each -> word.apply(Spelling.words(each.name())), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(some -> some.size() > 3);
    }

    private static List<Member> nearNewOnes(List<Member> members) {
        BitSet near = new BitSet();
        for (int index = 0; index < members.size(); index++) {
            if (members.get(index).isNew()) {
                near.set(Math.max(index - NEIGHBOURS, 0), Math.min(index + NEIGHBOURS + 1, members.size()));
            }
        }
        return near.stream().mapToObj(members::get).toList();
    }
}
