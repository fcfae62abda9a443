package dev.coedpilot.syntax.unique;

import static dev.coedpilot.syntax.unique.Nodes.follows;
import static dev.coedpilot.syntax.unique.Nodes.isIn;
import static dev.coedpilot.syntax.unique.Nodes.parent;

import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration.Kind;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.syntax.treesitter.Grammar;
import dev.coedpilot.syntax.treesitter.NativeGrammar;
import dev.coedpilot.syntax.unique.Mention.Form;
import dev.coedpilot.syntax.unique.Site.Mark;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** C and C++, which share their headers. */
final class CFamily implements Dialect {
    private static final String[] CLASSES = {"class_specifier", "struct_specifier", "union_specifier"};
    private static final Pattern MEMBER_ACCESS = Pattern.compile("(?:(?<!\\.)\\.|->|::)\\s*$");

    /** A text that ends outside any string or comment. */
    private static final Pattern CODE = Pattern.compile(
            "(?:[^\"'/]++|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|/\\*.*?\\*/|/(?![/*]))*+");

    private final Grammar c = new Grammar(NativeGrammar.C);
    private final Grammar cpp = new Grammar(NativeGrammar.CPP);

    @Override
    public Set<String> extensions() {
        return Set.of("c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx");
    }

    @Override
    public Node parse(String path, String content) {
        if (path.endsWith(".c")) {
            return c.parse(content);
        }
        Node tree = cpp.parse(content);
        if (path.endsWith(".h") && hasErrors(tree)) {
            Node other = c.parse(content);
            return hasErrors(other) ? tree : other;
        }
        return tree;
    }

    private static boolean hasErrors(Node tree) {
        return tree.subtree().stream().anyMatch(Node::isError);
    }

    @Override
    public Optional<Site> siteOf(SourceFile file, Node token) {
        return token.isName() ? CDeclarations.siteOf(file, token) : Optional.empty();
    }

    /** The name that tells the type of an expression, or a type's own. */
    static Optional<Node> head(Node start) {
        return Nodes.descend(start, node -> switch (node.type()) {
            case "struct_specifier", "class_specifier", "union_specifier", "enum_specifier" -> node.child("name");
            case "qualified_identifier", "template_type", "template_function", "template_method" -> node.child("name");
            case "type_descriptor", "new_expression", "cast_expression", "compound_literal_expression" ->
                node.child("type");
            case "call_expression" -> node.child("function");
            case "field_expression" -> node.child("field");
            case "parenthesized_expression" -> Nodes.firstPart(node);
            case "this" -> classesAround(node).stream().findFirst();
            default -> Optional.empty();
        });
    }

    /** In C++, {@code *} and {@code []} may be overloaded. */
    private static Optional<Node> receiver(SourceFile file, Node expression) {
        Node node = expression;
        while (file.path().endsWith(".c")
                && node.is("subscript_expression", "pointer_expression", "parenthesized_expression")
                && !node.parts().isEmpty()) {
            node = node.parts().get(0);
        }
        return head(node);
    }

    @Override
    public List<Mention> mentions(Mention word) {
        Node name = word.node();
        if (name.is("preproc_arg")) {
            return inMacro(word).stream().toList();
        }
        if (!name.isName() || name.is("statement_identifier") || isNamespace(name)) {
            return List.of();
        }
        Optional<Site> site = siteOf(word.file(), name);
        if (site.isPresent()) {
            Optional<Node> type =
                    site.get().holder().filter(holder -> site.get().is(Kind.CONSTRUCTOR));
            return type.isPresent() ? List.of(word.as(Form.CONSTRUCTOR, type)) : List.of();
        }
        return List.of(mention(word));
    }

    private static boolean isNamespace(Node name) {
        return parent(Nodes.through(name, "nested_namespace_specifier")).is("namespace_definition")
                || follows(name, "namespace");
    }

    private static Mention mention(Mention word) {
        Node name = word.node();
        Node whole = isIn(name, "name", "template_type", "template_function", "template_method") ? parent(name) : name;
        Node parent = parent(whole);
        if (parent.is("destructor_name")) {
            return word.as(Form.TYPE).fitting(site -> site.is(Kind.TYPE));
        }
        if (isIn(whole, "field", "field_expression")) {
            return word.memberOf(parent.child("argument").flatMap(argument -> receiver(word.file(), argument)))
                    .calledIf(parent.field().equals("function"))
                    .fitting(Site::isMember);
        }
        if (parent.is("field_designator")) {
            return word.memberOf(initialised(parent)).fitting(Site::isMember);
        }
        if (parent.is("field_initializer")) {
            // Here a member is not hidden by the parameter of its name.
            return word.fitting(site -> !site.is(Kind.PARAMETER));
        }
        if (parent.is("offsetof_expression")) {
            return word.memberOf(parent.child("type").flatMap(CFamily::head)).fitting(Site::isMember);
        }
        boolean isQualifier = whole.field().equals("scope");
        Node path = isQualifier ? parent : whole;
        Mention mention = word.calledIf(
                        Nodes.through(whole, "qualified_identifier").field().equals("function") && !isQualifier)
                .fitting(site -> !isQualifier || site.is(Kind.TYPE));
        if (isIn(path, "name", "qualified_identifier")) {
            return mention.memberOf(parent(path).child("scope").flatMap(CFamily::head));
        }
        if (parent.is(CLASSES) || parent.is("enum_specifier")) {
            return mention.as(Form.TYPE).fitting(site -> site.has(Mark.TAG));
        }
        boolean isC = word.file().path().endsWith(".c");
        // The grammar cannot tell types from values among arguments.
        boolean isType = isQualifier
                || (name.is("type_identifier") && !parent.is("type_descriptor") && !CDeclarations.isArgument(parent));
        return (isType ? mention.as(Form.TYPE).fitting(site -> site.is(Kind.TYPE) || site.has(Mark.MACRO)) : mention)
                .fitting(site -> !isC || (!site.isMember() && !site.has(Mark.TAG)));
    }

    /** What a designator's braces give a value to. */
    private static Optional<Node> initialised(Node designator) {
        Node braces = parent(parent(designator));
        if (follows(designator, "field_designator", "subscript_designator")) {
            return Nodes.previous(designator).flatMap(Nodes::firstPart).filter(each -> each.is("field_identifier"));
        }
        Node owner = parent(braces);
        return owner.is("init_declarator", "compound_literal_expression")
                ? owner.child("type").or(() -> parent(owner).child("type")).flatMap(CFamily::head)
                : Optional.empty();
    }

    private static Optional<Mention> inMacro(Mention word) {
        String before = word.textBefore();
        if (!parent(word.node()).is("preproc_def", "preproc_function_def")) {
            return Optional.of(word.doubtfulIf(!word.node().text().strip().equals(word.name())));
        }
        if (!CODE.matcher(before).matches()) {
            return Optional.empty();
        }
        boolean isParameter = parent(word.node()).child("parameters").stream()
                .anyMatch(list -> Nodes.names(list).contains(word.name()));
        if (isParameter) {
            return Optional.of(word);
        }
        Mention mention = word.doubtfulIf(
                before.stripTrailing().endsWith("#") || word.isFollowedBy("##") || word.isFollowedBy(" ##"));
        return Optional.of(
                MEMBER_ACCESS.matcher(before).find()
                        ? mention.memberOf(Optional.empty())
                                .doubtfulIf(before.stripTrailing().endsWith("::"))
                        : mention.as(Form.EXPANDED)
                                .fitting(
                                        site -> !before.matches(".*\\b(struct|union|enum)\\s+") || site.has(Mark.TAG)));
    }

    @Override
    public List<Node> typesAround(Node node) {
        return classesAround(node);
    }

    private static List<Node> classesAround(Node node) {
        return node.ancestors()
                .flatMap(each -> (each.is("function_definition")
                                ? CDeclarations.qualifierOfFunction(each).filter(name -> name.end() <= node.start())
                                : each.field().equals("body") && parent(each).is(CLASSES)
                                        ? CDeclarations.nameOfClass(parent(each))
                                        : Optional.<Node>empty())
                        .stream())
                .toList();
    }

    @Override
    public List<Node> supertypes(Node name) {
        Node parent = parent(Nodes.through(name, "pointer_declarator"));
        if (parent.is("type_definition", "alias_declaration") && !name.field().equals("type")) {
            return parent.child("type").flatMap(CFamily::head).stream().toList();
        }
        return Nodes.partsOfType(parent, "base_class_clause").stream()
                .flatMap(bases -> bases.parts().stream())
                .flatMap(base -> head(base).stream())
                .toList();
    }

    @Override
    public List<String> parameterTypes(Site site) {
        return CDeclarations.parameterTypes(site);
    }

    @Override
    public Visibility visibility(Codebase codebase) {
        return new CHeaders(codebase);
    }
}
