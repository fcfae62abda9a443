package dev.coedpilot.engine.follow.siblings;

import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the lists, blocks and chains of a parsed file whose items stand for members of a family. */
final class CodeRolls {
    /** An item stands for a member that it declares, or names within so many characters. */
    private static final int HEAD = 100;

    private static final Pattern FIRST_TOKEN = Pattern.compile("\\w++|\\S");

    private final SourceFile file;
    private final NavigableMap<Integer, Mention> mentions = new TreeMap<>();
    private final NavigableMap<Integer, Declaration> declared = new TreeMap<>();

    private record Shape(Roll.Form form, String type, String lead, String affixes) {}

    private CodeRolls(SourceFile file, List<Mention> all) {
        this.file = file;
        all.forEach(mention -> mentions.put(mention.stem().start(), mention));
        // An assignment reads the same whether or not it is the one that declares its field.
        file.declarations().stream()
                .filter(each -> !file.content().startsWith(".", each.nameNode().start() - 1))
                .forEach(each -> declared.put(each.nameNode().start(), each));
    }

    /** @param mentions none of them in a comment */
    static List<Roll> in(SourceFile file, List<Mention> mentions, int fewest) {
        CodeRolls rolls = new CodeRolls(file, mentions);
        return file.root().subtree(node -> rolls.holdsMany(node, fewest)).stream()
                .filter(node -> rolls.holdsMany(node, fewest))
                .flatMap(node -> TreeSeries.of(node).stream())
                .flatMap(items -> rolls.in(new Series(file.content(), items), fewest))
                .toList();
    }

    private boolean holdsMany(Node node, int fewest) {
        Iterator<Mention> inside = within(node.span()).iterator();
        int count = 0;
        for (; count < fewest && inside.hasNext(); count++) {
            inside.next();
        }
        return count == fewest;
    }

    private Collection<Mention> within(Span span) {
        return mentions.subMap(span.start(), span.end()).values();
    }

    private Stream<Roll> in(Series series, int fewest) {
        Map<Shape, List<Roll.Entry>> byShape = new LinkedHashMap<>();
        List<Optional<Mention>> subjects =
                series.items().stream().map(this::subject).toList();
        for (int first = 0, last = 0; first < subjects.size(); first = ++last) {
            if (subjects.get(first).isPresent()) {
                Mention subject = subjects.get(first).orElseThrow();
                while (last + 1 < subjects.size()
                        && subjects.get(last + 1)
                                .filter(next -> next.member() == subject.member())
                                .isPresent()) {
                    last++;
                }
                byShape.computeIfAbsent(shape(series.items().get(first), subject), unused -> new ArrayList<>())
                        .add(new Roll.Entry(subject, first, last));
            }
        }
        return byShape.entrySet().stream()
                .filter(each -> each.getValue().size() >= fewest)
                .map(each -> roll(series, subjects, each.getKey(), each.getValue()));
    }

    private Roll roll(Series series, List<Optional<Mention>> subjects, Shape shape, List<Roll.Entry> all) {
        Set<Integer> seen = new HashSet<>();
        List<Roll.Entry> entries =
                all.stream().filter(entry -> seen.add(entry.member())).toList();
        boolean declares = shape.form() == Roll.Form.DECLARATIONS;
        Set<Integer> named = new HashSet<>();
        int others = all.size() - entries.size();
        for (int index = 0; index < subjects.size(); index++) {
            Series.Item item = series.items().get(index);
            boolean isSameSort = item.type().equals(shape.type());
            others += isSameSort && subjects.get(index).isEmpty() ? 1 : 0;
            Stream<Mention> had = declares
                    ? subjects.get(index).stream()
                            .filter(mention ->
                                    mention.affixes().equals(shape.affixes()) && (isSameSort || !isField(mention)))
                    : within(item.span()).stream();
            had.forEach(mention -> named.add(mention.member()));
        }
        return new Roll(series, shape.form(), entries, others, named);
    }

    /** A method may have the name of a field. */
    private boolean isField(Mention mention) {
        Declaration declaration = declared.get(mention.word().start());
        return declaration != null && declaration.kind() == Declaration.Kind.FIELD;
    }

    private Optional<Mention> subject(Series.Item item) {
        Span span = item.span();
        if (within(span).isEmpty() || Locations.isInImport(file, span.start())) {
            return Optional.empty();
        }
        Map.Entry<Integer, Declaration> first = declared.ceilingEntry(span.start());
        if (first != null && first.getKey() < span.end() && isDeclaration(span, first.getValue())) {
            Optional<Mention> own =
                    within(first.getValue().nameNode().span()).stream().findFirst();
            if (own.isPresent() || first.getValue().kind() != Declaration.Kind.VARIABLE) {
                return own;
            }
        }
        return within(span).stream()
                .findFirst()
                .filter(mention -> mention.stem().start() - span.start() < HEAD);
    }

    /** Whether an item is a declaration, rather than something with one inside. */
    private boolean isDeclaration(Span item, Declaration declaration) {
        Span own = declaration.node().span();
        return own.start() <= item.start()
                || (own.end() >= item.end() - 1
                        && file.lineOf(own.start()) == file.lineOf(item.start())
                        && declaration.kind() != Declaration.Kind.PARAMETER);
    }

    private Shape shape(Series.Item item, Mention subject) {
        Declaration declaration = declared.get(subject.word().start());
        if (declaration != null && isDeclaration(item.span(), declaration)) {
            return new Shape(Roll.Form.DECLARATIONS, item.type(), "", subject.affixes());
        }
        Matcher lead = FIRST_TOKEN
                .matcher(file.content())
                .region(
                        item.span().start(),
                        Math.max(subject.word().start(), item.span().start()));
        return new Shape(Roll.Form.ITEMS, item.type(), lead.find() ? lead.group() : "", subject.affixes());
    }
}
