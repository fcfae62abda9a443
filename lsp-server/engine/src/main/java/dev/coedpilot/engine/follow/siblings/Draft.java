package dev.coedpilot.engine.follow.siblings;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The item that a roll lacks.
 *
 * @param confidence that it is wanted just so
 */
record Draft(String text, double confidence) {
    private static final double SURE = 0.9;
    private static final double LIKELY = 0.6;
    private static final double START = 0.3;

    /** Empty if the siblings' items have too little in common. */
    static Optional<Draft> of(Family family, Roll roll, Member member) {
        List<Draft> drafts = Stream.concat(
                        renamed(family, roll, member).stream(), copied(family, roll, member).stream())
                .toList();
        return drafts.stream().max(Comparator.comparingDouble(Draft::confidence));
    }

    /** Where the siblings' items are copies of their originals, so is the new one. */
    private static Optional<Draft> copied(Family family, Roll roll, Member member) {
        boolean areCopies = roll.entries().stream()
                .allMatch(entry ->
                        roll.text(entry).equals(family.member(entry.member()).text()));
        return areCopies
                ? Optional.of(new Draft(member.text(), roll.entries().size() > 2 ? SURE : LIKELY))
                : Optional.empty();
    }

    private static Optional<Draft> renamed(Family family, Roll roll, Member member) {
        List<Roll.Entry> sameType = roll.entries().stream()
                .filter(entry -> family.member(entry.member()).type().equals(member.type()))
                .toList();
        List<Template> all = commonest(family, roll, roll.entries());
        if (all.size() == roll.entries().size()) {
            long types = roll.entries().stream()
                    .map(entry -> family.member(entry.member()).type())
                    .distinct()
                    .count();
            boolean fits = !sameType.isEmpty() || (types > 1 && family.kind() != Family.Kind.FUNCTION);
            boolean isWhole = roll.isUnbroken()
                    || roll.form() == Roll.Form.DECLARATIONS
                    || roll.series().items().size() - roll.entries().size() <= roll.others();
            return filled(all, member, !fits ? START : isWhole && all.size() > 2 ? SURE : LIKELY);
        }
        List<Template> typed = commonest(family, roll, sameType);
        if (!member.type().isEmpty() && !typed.isEmpty() && typed.size() == sameType.size() && all.size() > 1) {
            return filled(typed, member, typed.size() > 1 ? LIKELY : START);
        }
        return all.size() > 1 && 2 * all.size() >= roll.entries().size()
                ? filled(all, member, START)
                : Optional.empty();
    }

    /** The largest group of templates that differ only in their spellings. */
    private static List<Template> commonest(Family family, Roll roll, List<Roll.Entry> entries) {
        return entries.stream()
                .map(entry -> Template.of(roll.text(entry), family, entry.member()))
                .collect(Collectors.groupingBy(Template::texts, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }

    private static Optional<Draft> filled(List<Template> alike, Member member, double confidence) {
        Template template = alike.stream().reduce(Template::narrowedBy).orElseThrow();
        return template.filledWith(member)
                .map(text ->
                        new Draft(text, template.settlesSpellingOf(member) ? confidence : Math.min(confidence, START)));
    }
}
