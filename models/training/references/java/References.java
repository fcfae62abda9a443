import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.TypeKind;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Prints the references of the Java project in a folder, in the format that docs/dev/dependency.md describes. */
public final class References extends TreePathScanner<Void, Void> {
    /** The element is null if javac could not resolve the name. */
    private record Mention(String place, String name, Element element) {}

    private final List<Mention> mentions = new ArrayList<>();
    private final Map<Element, String> declarations = new HashMap<>();
    private final Path root;
    private final Trees trees;
    private CompilationUnitTree unit;
    private String source;

    private References(Path root, Trees trees) {
        this.root = root;
        this.trees = trees;
    }

    public static void main(String[] arguments) throws IOException {
        Path root = Path.of(arguments[0]).toRealPath();
        JavacTask task = compilation(root);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        References references = new References(root, Trees.instance(task));
        for (CompilationUnitTree unit : units) {
            references.read(unit);
        }
        System.out.write(references.table().getBytes(StandardCharsets.UTF_8));
        System.out.flush();
    }

    private static JavacTask compilation(Path root) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (Stream<Path> files = Files.walk(root)) {
            List<Path> sources = files.filter(
                            file -> file.toString().endsWith(".java") && !file.endsWith("module-info.java"))
                    .sorted()
                    .toList();
            var manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
            // Libraries are missing, so attribution has to go on after errors.
            List<String> options = List.of("-proc:none", "--should-stop=ifError=ATTR", "--should-stop=ifNoError=ATTR");
            return (JavacTask) compiler.getTask(
                    null, manager, problem -> {}, options, null, manager.getJavaFileObjectsFromPaths(sources));
        }
    }

    private void read(CompilationUnitTree next) throws IOException {
        unit = next;
        source = next.getSourceFile().getCharContent(true).toString();
        scan(new TreePath(next), null);
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        // Trees that javac made up, such as default constructors, have no end.
        if (tree == null || end(tree) < 0) {
            return null;
        }
        if (tree instanceof IdentifierTree identifier) {
            use(tree, identifier.getName().toString(), start(tree));
        } else if (tree instanceof MemberSelectTree member) {
            use(tree, member.getIdentifier().toString(), end(tree) - 1);
        } else if (tree instanceof MemberReferenceTree member) {
            use(tree, member.getName().toString(), end(tree) - 1);
        } else if (tree instanceof NewClassTree creation) {
            useConstructor(creation);
        } else if (tree instanceof ClassTree type) {
            declare(tree, type.getSimpleName().toString(), end(type.getModifiers()));
        } else if (tree instanceof MethodTree method) {
            boolean isConstructor = method.getReturnType() == null;
            Element element = element(tree);
            if (element != null) {
                String name = (isConstructor ? element.getEnclosingElement() : element)
                        .getSimpleName()
                        .toString();
                declare(tree, name, end(isConstructor ? method.getModifiers() : method.getReturnType()));
            }
        } else if (tree instanceof VariableTree variable) {
            declare(tree, variable.getName().toString(), end(variable.getModifiers()));
        } else if (tree instanceof TypeParameterTree parameter) {
            declare(tree, parameter.getName().toString(), start(tree));
        }
        return super.scan(tree, unused);
    }

    private void use(Tree tree, String name, int offset) {
        if (!List.of("this", "super", "class", "*", "<init>").contains(name)) {
            mentions.add(new Mention(place(offset), name, element(tree)));
        }
    }

    private void useConstructor(NewClassTree creation) {
        Element constructor = element(creation);
        String type = creation.getIdentifier().toString().replaceAll("<.*", "").replaceAll(".*[. ]", "");
        boolean isResolved = constructor != null
                && constructor.getKind() == ElementKind.CONSTRUCTOR
                && creation.getClassBody() == null;
        mentions.add(new Mention(place(start(creation)), type, isResolved ? constructor : null));
    }

    /** The Tree API gives no position for a declared name, so it is sought after the annotations and modifiers. */
    private void declare(Tree tree, String name, int from) {
        Element element = element(tree);
        int offset = source.indexOf(name, Math.max(from, start(tree)));
        if (element != null && !name.isEmpty() && offset >= 0) {
            declarations.put(element, place(offset));
            mentions.add(new Mention(place(offset), name, element));
        }
    }

    private Element element(Tree tree) {
        Element element = trees.getElement(new TreePath(getCurrentPath(), tree));
        boolean isStandIn = element != null
                && element.getKind() == ElementKind.CLASS
                && element.asType().getKind() == TypeKind.ERROR;
        return isStandIn ? null : element;
    }

    private int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    private int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    private String place(int offset) {
        return root.relativize(Path.of(unit.getSourceFile().getName())) + ":"
                + unit.getLineMap().getLineNumber(offset);
    }

    private String table() {
        StringBuilder table = new StringBuilder();
        for (Mention mention : mentions) {
            String target = mention.element() == null ? "?" : declarations.getOrDefault(mention.element(), "-");
            table.append(String.join("\t", mention.place(), mention.name(), target))
                    .append('\n');
        }
        return table.toString();
    }
}
