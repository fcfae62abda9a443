package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.follow.FollowInput;
import dev.coedpilot.engine.history.Edit;
import dev.coedpilot.engine.index.Names;
import dev.coedpilot.engine.index.Term;
import dev.coedpilot.engine.model.Change;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Lexer;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.text.Token;
import dev.coedpilot.engine.workspace.FileName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Searches a project for the rolls of a family that lack its new members. */
final class Omissions {
    /** A roll with a smaller share of the old members is a selection. */
    private static final double LEAST_SHARE = 0.66;

    /** In their own file, names seldom meet by chance. */
    private static final double LEAST_SHARE_AT_HOME = 0.5;

    /** Tests try a few members at a time. */
    private static final double LEAST_SHARE_IN_TESTS = 0.85;

    private final FollowInput input;
    private final List<Edit> edits;
    private final Map<Term, Map<String, int[]>> lines = new HashMap<>();
    private final IdentityHashMap<Member, Boolean> fresh = new IdentityHashMap<>();

    private Omissions(FollowInput input) {
        this.input = input;
        edits = input.edits();
    }

    static List<Omission> in(FollowInput input) {
        Omissions omissions = new Omissions(input);
        return input.edits().stream()
                .filter(edit -> !Locations.isClosed(edit.path()) && !FileName.isTest(edit.path()))
                .collect(Collectors.groupingBy(Edit::path, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .filter(edits -> edits.getValue().stream().anyMatch(Omissions::mayAdd))
                .flatMap(edits -> input.now().file(edits.getKey()).stream()
                        .flatMap(file -> Families.in(file, edits.getValue()).stream()))
                .flatMap(omissions::of)
                .toList();
    }

    private static boolean mayAdd(Edit edit) {
        Change change = edit.change();
        return Lexer.tokens(change.after()).stream()
                        .filter(token -> token.zone() != Token.Zone.COMMENT)
                        .count()
                > Lexer.tokens(change.before()).stream()
                        .filter(token -> token.zone() != Token.Zone.COMMENT)
                        .count();
    }

    private Stream<Omission> of(Family family) {
        input.now().cancellation().check();
        boolean bringsName = IntStream.range(0, family.members().size())
                .anyMatch(index -> family.member(index).isNew() && isFresh(family, index));
        if (family.oldCount() < 3 && !bringsName) {
            return Stream.empty();
        }
        Map<String, Integer> counts = new TreeMap<>();
        family.members().stream()
                .filter(member -> !member.isNew())
                .forEach(member -> linesWith(member).keySet().forEach(path -> counts.merge(path, 1, Integer::sum)));
        return counts.keySet().stream()
                .filter(path -> !Locations.isClosed(path))
                .flatMap(path -> {
                    int fewest = fewest(family, path);
                    return counts.getOrDefault(path, 0) < fewest
                            ? Stream.empty()
                            : rolls(family, path, fewest).flatMap(roll -> omissions(family, path, roll, fewest));
                });
    }

    /** Every spelling of a name holds its longest word. */
    private Map<String, int[]> linesWith(Member member) {
        Term term = Names.words(member.stem()).stream()
                .max(Comparator.comparingInt(String::length))
                .map(Term::word)
                .orElse(Term.name(member.stem()));
        return linesWith(term);
    }

    private Map<String, int[]> linesWith(Term term) {
        return lines.computeIfAbsent(term, unused -> input.linesWith(term).linesByPath());
    }

    /** A few plain names meet by chance in files that have nothing to do with each other. */
    private int fewest(Family family, String path) {
        double share = FileName.isTest(path)
                ? LEAST_SHARE_IN_TESTS
                : path.equals(family.file().path()) ? LEAST_SHARE_AT_HOME : LEAST_SHARE;
        int least = !isRelated(family, path) ? 4 : FileName.isTest(path) ? 3 : 2;
        return Math.max(least, (int) Math.ceil(share * family.oldCount()));
    }

    /** Whether a file is the family's own, or names its owner, a supertype of that, or its module, or has all its long names. */
    private boolean isRelated(Family family, String path) {
        String home = family.file().path();
        Term name = Term.name(family.owner()
                .map(owner -> owner.named().name())
                .orElse(FileName.of(home).stem()));
        return path.equals(home)
                || linesWith(name).containsKey(path)
                || family.members().stream()
                        .filter(member -> !member.isNew())
                        .allMatch(member -> Spelling.words(member.name()).size() > 1
                                && linesWith(Term.name(member.name())).containsKey(path))
                || family.supertypes()
                        .anyMatch(type -> linesWith(Term.name(type)).containsKey(path));
    }

    /** Whether only edited lines have a member's name. Lists that lacked it before may have reasons to. */
    private boolean isFresh(Family family, int index) {
        return fresh.computeIfAbsent(
                family.member(index),
                member -> linesWith(member).entrySet().stream().noneMatch(file -> {
                    Text text = input.now().snapshot().text(file.getKey());
                    BitSet edited = input.prediction().editedLines(file.getKey());
                    return IntStream.of(file.getValue())
                            .filter(line -> !edited.get(line))
                            .anyMatch(line -> family.mentions(text.line(line), 0).stream()
                                    .anyMatch(mention -> mention.member() == index));
                }));
    }

    /** Whether several edits have a member's name. */
    private boolean isFollowed(Family family, int index) {
        Map<String, int[]> lines = linesWith(family.member(index));
        return edits.stream()
                        .filter(edit -> lines.containsKey(edit.path()))
                        .filter(edit -> edit.change().after().stream()
                                .flatMap(line -> family.mentions(line, 0).stream())
                                .anyMatch(mention -> mention.member() == index))
                        .limit(2)
                        .count()
                == 2;
    }

    private Stream<Roll> rolls(Family family, String path, int fewest) {
        input.now().cancellation().check();
        Text text = input.now().snapshot().text(path);
        BitSet numbers = new BitSet();
        family.members()
                .forEach(member -> IntStream.of(linesWith(member).getOrDefault(path, new int[0]))
                        .forEach(numbers::set));
        List<Mention> mentions = new ArrayList<>();
        Map<String, Set<Integer>> alike = new HashMap<>();
        for (int line = 0, offset = 0;
                line < numbers.length();
                offset += text.line(line++).length() + 1) {
            for (Mention mention : numbers.get(line) ? family.mentions(text.line(line), offset) : List.<Mention>of()) {
                mentions.add(mention);
                alike.computeIfAbsent(
                                Layout.indentation(text.line(line)) + mention.affixes(), unused -> new HashSet<>())
                        .add(mention.member());
            }
        }
        // Items stand at one depth, but for the first of a chain. This spares parsing most files.
        if (alike.values().stream().allMatch(members -> members.size() < (fewest > 3 ? fewest - 1 : fewest))) {
            return Stream.empty();
        }
        Optional<SourceFile> file = input.now().file(path);
        if (file.isPresent()) {
            return parsedRolls(file.get(), mentions, fewest);
        }
        String content = text.content();
        return FileName.of(path).isCode()
                ? Stream.empty()
                : ProseRolls.in(content, new Span(0, content.length()), mentions, fewest).stream();
    }

    private static Stream<Roll> parsedRolls(SourceFile file, List<Mention> mentions, int fewest) {
        List<Mention> inCode = new ArrayList<>();
        Map<Span, List<Mention>> inProse = new LinkedHashMap<>();
        for (Mention mention : mentions) {
            Node token = file.root().at(mention.stem().start());
            Stream.concat(Stream.of(token), token.parent().stream())
                    .filter(node -> node.isComment()
                            || (node.isString() && file.lineOf(node.start()) < file.lineOf(node.end() - 1)))
                    .findFirst()
                    .ifPresentOrElse(
                            prose -> inProse.computeIfAbsent(prose.span(), unused -> new ArrayList<>())
                                    .add(mention),
                            () -> inCode.add(mention));
        }
        return Stream.concat(
                CodeRolls.in(file, inCode, fewest).stream(),
                inProse.entrySet().stream()
                        .flatMap(prose ->
                                ProseRolls.in(file.content(), prose.getKey(), prose.getValue(), fewest).stream()));
    }

    private Stream<Omission> omissions(Family family, String path, Roll roll, int fewest) {
        if (path.equals(family.file().path()) && isSource(family, roll)) {
            return Stream.empty();
        }
        return IntStream.range(0, family.members().size())
                .filter(index -> family.member(index).isNew() && !roll.named().contains(index))
                .filter(index -> !hasFormerName(roll, family.member(index)))
                .boxed()
                .collect(Collectors.groupingBy(
                        index -> Gap.of(family, roll, index), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(each -> new Omission(
                        family,
                        path,
                        roll,
                        each.getKey(),
                        each.getValue(),
                        isRelated(family, path),
                        isFresh(family, each.getValue().get(0)),
                        isFollowed(family, each.getValue().get(0))))
                .filter(omission -> omission.held() >= fewest);
    }

    /** Whether it is the list to which the members were added. */
    private static boolean isSource(Family family, Roll roll) {
        return roll.entries().stream()
                .allMatch(entry -> entry.mention()
                        .word()
                        .contains(family.member(entry.member()).offset()));
    }

    /** A member that took another's place was renamed, and a list with the old name needs no further item. */
    private static boolean hasFormerName(Roll roll, Member member) {
        Change change = member.addedBy().orElseThrow().change();
        Set<String> gone = Names.onlyIn(change.before(), change.after());
        if (gone.isEmpty()) {
            return false;
        }
        Series series = roll.series();
        String words = "_"
                + Spelling.SNAKE.of(series.text(series.span(0, series.items().size() - 1))) + "_";
        return gone.stream()
                .anyMatch(name -> !Names.isKeyword(name) && words.contains("_" + Spelling.SNAKE.of(name) + "_"));
    }
}
