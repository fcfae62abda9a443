package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Members that stand side by side, in their order, of which some are new. */
final class Family {
    enum Kind {
        FIELD,
        FUNCTION,
        PARAMETER,
        /** Types, constants and variables. */
        GLOBAL,
        /** What declares nothing, such as cases and entries. */
        ITEM
    }

    private final SourceFile file;
    private final Kind kind;
    private final Optional<Declaration> owner;
    private final List<Member> members;
    private final Map<String, Integer> byFlatStem = new HashMap<>();
    private final int longestStem;

    Family(SourceFile file, Kind kind, Optional<Declaration> owner, List<Member> all) {
        this.file = file;
        this.kind = kind;
        this.owner = owner;
        List<Member> distinct = new ArrayList<>();
        for (Member member : withStems(all)) {
            if (byFlatStem.putIfAbsent(Spelling.FLAT.of(member.stem()), distinct.size()) == null) {
                distinct.add(member);
            }
        }
        members = List.copyOf(distinct);
        longestStem =
                byFlatStem.keySet().stream().mapToInt(String::length).max().orElse(0);
    }

    private static List<Member> withStems(List<Member> members) {
        List<List<String>> names =
                members.stream().map(each -> Spelling.words(each.name())).toList();
        int spare = names.stream().mapToInt(List::size).min().orElse(1) - 1;
        int leading = sharedWords(names, spare, List::get);
        int trailing = sharedWords(names, spare - leading, (words, index) -> words.get(words.size() - 1 - index));
        return members.stream()
                .map(member -> {
                    List<Span> words = Spelling.wordSpans(member.name());
                    return member.withStem(member.name()
                            .substring(
                                    words.get(leading).start(),
                                    words.get(words.size() - 1 - trailing).end()));
                })
                .toList();
    }

    private static int sharedWords(List<List<String>> names, int most, BiFunction<List<String>, Integer, String> word) {
        return (int) IntStream.range(0, most)
                .takeWhile(index -> names.stream()
                                .map(name -> word.apply(name, index))
                                .distinct()
                                .count()
                        == 1)
                .count();
    }

    SourceFile file() {
        return file;
    }

    Kind kind() {
        return kind;
    }

    /** The type or function that the members are declared in. */
    Optional<Declaration> owner() {
        return owner;
    }

    /** The capitalized names that follow the owner's on its line, if it is a type. */
    Stream<String> supertypes() {
        return owner.stream().filter(own -> own.kind() == Declaration.Kind.TYPE).flatMap(type -> {
            int end = type.nameNode().end();
            String header = file.content().substring(end, file.content().indexOf('\n', end));
            return Names.in(List.of(header)).stream()
                    .filter(name -> name.length() > 1 && Character.isUpperCase(name.charAt(0)));
        });
    }

    List<Member> members() {
        return members;
    }

    Member member(int index) {
        return members.get(index);
    }

    int oldCount() {
        return (int) members.stream().filter(member -> !member.isNew()).count();
    }

    /**
     * From left to right, and the longest of any that start at one word.
     *
     * @param offset is added to their spans
     */
    List<Mention> mentions(String text, int offset) {
        List<Mention> found = new ArrayList<>();
        List<Span> words = Spelling.wordSpans(text);
        int taken = 0;
        for (int first = 0; first < words.size(); first++) {
            if (words.get(first).start() >= taken) {
                Optional<Mention> mention = longestAt(text, words.subList(first, words.size()), offset);
                mention.ifPresent(found::add);
                taken = mention.map(own -> own.stem().end() - offset).orElse(taken);
            }
        }
        return found;
    }

    private Optional<Mention> longestAt(String text, List<Span> words, int offset) {
        Optional<Mention> longest = Optional.empty();
        int start = words.get(0).start();
        int end = start;
        String flat = "";
        for (Span word : words) {
            boolean isJoined = word.start() == end || (word.start() == end + 1 && isJoiner(text.charAt(end)));
            if (!isJoined || flat.length() >= longestStem) {
                break;
            }
            end = word.end();
            flat += Spelling.lower(text.substring(word.start(), end));
            Integer member = byFlatStem.get(flat);
            if (member != null) {
                longest = Optional.of(mention(member, text, new Span(start, end), offset));
            }
        }
        return longest;
    }

    private static boolean isJoiner(char character) {
        return character == '_' || character == '-';
    }

    private static Mention mention(int member, String text, Span stem, int offset) {
        int start = stem.start();
        while (start > 0 && Character.isJavaIdentifierPart(text.charAt(start - 1))) {
            start--;
        }
        int end = stem.end();
        while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
            end++;
        }
        String affixes = text.substring(start, stem.start()) + "*" + text.substring(stem.end(), end);
        return new Mention(member, stem.movedBy(offset), new Span(start, end).movedBy(offset), affixes);
    }
}
