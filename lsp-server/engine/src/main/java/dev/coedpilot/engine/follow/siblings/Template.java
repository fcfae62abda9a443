package dev.coedpilot.engine.follow.siblings;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A member's item with holes for its name and type.
 *
 * @param texts what stands around the names, so one more than those
 * @param spellings for each name, those that give what the item has there
 */
record Template(List<String> texts, List<Set<Spelling>> spellings) {
    /** No source text holds it. */
    private static final String TYPE = "\0";

    static Template of(String original, Family family, int index) {
        Member member = family.member(index);
        String item = withoutType(original, member);
        List<String> texts = new ArrayList<>();
        List<Set<Spelling>> spellings = new ArrayList<>();
        int copied = 0;
        for (Mention mention : family.mentions(item, 0)) {
            if (mention.member() == index) {
                String written =
                        item.substring(mention.stem().start(), mention.stem().end());
                texts.add(item.substring(copied, mention.stem().start()));
                spellings.add(Stream.of(Spelling.values())
                        .filter(spelling -> spelling.of(member.stem()).equals(written))
                        .collect(Collectors.toCollection(() -> EnumSet.noneOf(Spelling.class))));
                copied = mention.stem().end();
            }
        }
        texts.add(item.substring(copied));
        return new Template(texts, spellings);
    }

    private static String withoutType(String text, Member member) {
        String type = member.type();
        return type.isEmpty() || type.equals(member.name()) || !text.contains(type)
                ? text
                : text.replaceAll("(?<![\\w.$])" + Pattern.quote(type) + "(?![\\w.$])", TYPE);
    }

    /** @param other one with the same texts */
    Template narrowedBy(Template other) {
        List<Set<Spelling>> shared = new ArrayList<>();
        for (int index = 0; index < spellings.size(); index++) {
            Set<Spelling> both = EnumSet.noneOf(Spelling.class);
            both.addAll(spellings.get(index));
            both.retainAll(other.spellings.get(index));
            shared.add(both);
        }
        return new Template(texts, shared);
    }

    /** Empty if the siblings agree on no spelling, or the member lacks the type that the item needs. */
    Optional<String> filledWith(Member member) {
        if (spellings.stream().anyMatch(Set::isEmpty)
                || (member.type().isEmpty() && texts.stream().anyMatch(text -> text.contains(TYPE)))) {
            return Optional.empty();
        }
        StringBuilder item = new StringBuilder(texts.get(0));
        for (int index = 0; index < spellings.size(); index++) {
            item.append(spellings.get(index).iterator().next().of(member.stem()))
                    .append(texts.get(index + 1));
        }
        return Optional.of(item.toString().replace(TYPE, member.type()));
    }

    /** Siblings of one word cannot show how several are joined, unless they are written just as they are declared. */
    boolean settlesSpellingOf(Member member) {
        return spellings.stream()
                .allMatch(allowed -> allowed.contains(Spelling.SAME)
                        || (allowed.contains(Spelling.CAPITALIZED)
                                && Spelling.CAPITALIZED.of(member.stem()).equals(Spelling.PASCAL.of(member.stem())))
                        || allowed.stream()
                                        .map(spelling -> spelling.of(member.stem()))
                                        .distinct()
                                        .count()
                                == 1);
    }
}
