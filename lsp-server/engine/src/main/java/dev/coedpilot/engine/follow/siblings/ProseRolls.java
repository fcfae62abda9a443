package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Layout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds lines that start alike and then name a member, as in a manual's table or a comment's list of parameters. */
final class ProseRolls {
    private static final int LONGEST_LEAD = 40;

    private ProseRolls() {}

    /** @param area a whole file, or a comment or long string */
    static List<Roll> in(String content, Span area, List<Mention> mentions, int fewest) {
        Map<String, List<Mention>> byLead = new LinkedHashMap<>();
        int lastLine = -1;
        for (Mention mention : mentions) {
            int line = lineStart(content, mention);
            if (line != lastLine && line >= area.start() && mention.word().start() - line <= LONGEST_LEAD) {
                byLead.computeIfAbsent(
                                content.substring(line, mention.word().start()) + mention.affixes(),
                                unused -> new ArrayList<>())
                        .add(mention);
            }
            lastLine = line;
        }
        Set<Integer> named = mentions.stream().map(Mention::member).collect(Collectors.toSet());
        return byLead.values().stream()
                .filter(alike -> alike.size() >= fewest)
                .map(alike -> roll(content, area, alike, named))
                .toList();
    }

    private static Roll roll(String content, Span area, List<Mention> alike, Set<Integer> named) {
        List<Series.Item> items = new ArrayList<>();
        List<Roll.Entry> entries = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        for (Mention mention : alike) {
            if (seen.add(mention.member())) {
                entries.add(new Roll.Entry(mention, items.size(), items.size()));
                items.add(new Series.Item(paragraph(content, area, lineStart(content, mention)), Series.Item.LINES));
            }
        }
        return new Roll(new Series(content, items), Roll.Form.PROSE, entries, alike.size() - entries.size(), named);
    }

    private static int lineStart(String content, Mention mention) {
        return content.lastIndexOf('\n', mention.word().start()) + 1;
    }

    /** A line with the deeper ones after it, or a heading with its section. A last comma is a separator. */
    private static Span paragraph(String content, Span area, int start) {
        String head = content.substring(start, content.indexOf('\n', start));
        int end = start + head.stripTrailing().length();
        for (int next = start + head.length() + 1; next < area.end(); ) {
            String line = content.substring(next, content.indexOf('\n', next));
            if (!line.isBlank()) {
                if (!continues(head, line)) {
                    break;
                }
                end = next + line.stripTrailing().length();
            }
            next += line.length() + 1;
        }
        end = Math.min(end, area.end());
        return new Span(start + Layout.depth(head), content.charAt(end - 1) == ',' ? end - 1 : end);
    }

    private static boolean continues(String head, String line) {
        if (head.startsWith("##")) {
            return !line.startsWith("##") || leading(line, "#") > leading(head, "#");
        }
        boolean closes = Layout.opensBlock(head)
                && Layout.depth(line) == Layout.depth(head)
                && "}]".contains(line.strip().substring(0, 1));
        return closes || (leading(line, " \t*") > leading(head, " \t*") && leading(line, " \t*") < line.length());
    }

    private static int leading(String line, String characters) {
        return (int) line.chars()
                .takeWhile(character -> characters.indexOf(character) >= 0)
                .count();
    }
}
