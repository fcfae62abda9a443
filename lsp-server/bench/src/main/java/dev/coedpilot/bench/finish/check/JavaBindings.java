package dev.coedpilot.bench.finish.check;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads from javac's attributed trees what the tokens of one name stand for. */
final class JavaBindings {
    private final JavacTask task;
    private final Trees trees;
    private final String name;
    private final Pattern word;
    private final Map<Element, String> ids = new HashMap<>();

    JavaBindings(JavacTask task, String name) {
        this.task = task;
        this.name = name;
        trees = Trees.instance(task);
        word = Pattern.compile("(?<![\\w$])" + Pattern.quote(name) + "(?![\\w$])");
    }

    List<Binding> in(CompilationUnitTree unit, String path) {
        String content = contentOf(unit);
        Map<Integer, Binding> found = new TreeMap<>();
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                if (tree != null) {
                    TreePath at = new TreePath(getCurrentPath(), tree);
                    int offset = nameOffset(at, content);
                    Element element = offset < 0 ? null : trees.getElement(at);
                    if (element != null && element.asType().getKind() != TypeKind.ERROR) {
                        Line line = new Line(path, (int) unit.getLineMap().getLineNumber(offset) - 1);
                        int column = offset - content.lastIndexOf('\n', offset) - 1;
                        found.putIfAbsent(offset, new Binding(line, column, symbols(element), also(at, element)));
                    }
                }
                return super.scan(tree, null);
            }
        }.scan(new TreePath(unit), null);
        return List.copyOf(found.values());
    }

    private static String contentOf(CompilationUnitTree unit) {
        try {
            return unit.getSourceFile().getCharContent(true).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Negative if the tree has another name, or is one that javac made up. */
    private int nameOffset(TreePath at, String content) {
        Tree tree = at.getLeaf();
        if ((tree instanceof IdentifierTree plain && plain.getName().contentEquals(name))
                || (tree instanceof MemberSelectTree member
                        && member.getIdentifier().contentEquals(name))
                || (tree instanceof MemberReferenceTree method
                        && method.getName().contentEquals(name))) {
            int start = end(at, tree) - name.length();
            return content.startsWith(name, start) ? start : -1;
        }
        if (tree instanceof VariableTree variable && variable.getName().contentEquals(name)) {
            return wordAfter(at, content, variable.getModifiers(), variable.getType());
        }
        if (tree instanceof ClassTree type && type.getSimpleName().contentEquals(name)) {
            return wordAfter(at, content, type.getModifiers(), null);
        }
        if (tree instanceof MethodTree method && end(at, tree) >= 0) {
            boolean isOwnConstructor = method.getReturnType() == null
                    && at.getParentPath().getLeaf() instanceof ClassTree type
                    && type.getSimpleName().contentEquals(name);
            if (isOwnConstructor || method.getName().contentEquals(name)) {
                return wordAfter(at, content, method.getModifiers(), method.getReturnType());
            }
        }
        return -1;
    }

    private int wordAfter(TreePath at, String content, Tree modifiers, @Nullable Tree type) {
        int start = (int) trees.getSourcePositions().getStartPosition(at.getCompilationUnit(), at.getLeaf());
        int from = Math.max(Math.max(start, end(at, modifiers)), type == null ? -1 : end(at, type));
        Matcher matcher = word.matcher(content);
        // In `int a[]` the type ends after the name.
        boolean isFound =
                start >= 0 && ((matcher.find(from) && matcher.start() < end(at, at.getLeaf())) || matcher.find(start));
        return isFound ? matcher.start() : -1;
    }

    private int end(TreePath at, Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(at.getCompilationUnit(), tree);
    }

    private List<String> symbols(Element element) {
        List<String> symbols = new ArrayList<>(List.of(id(element)));
        if (element instanceof ExecutableElement method && element.getEnclosingElement() instanceof TypeElement type) {
            addOverridden(method, type, type.asType(), symbols);
        }
        componentOf(element).ifPresent(record -> symbols.add(id(record) + " component"));
        return symbols;
    }

    private void addOverridden(ExecutableElement method, TypeElement owner, TypeMirror type, List<String> symbols) {
        for (TypeMirror parent : task.getTypes().directSupertypes(type)) {
            ElementFilter.methodsIn(task.getTypes().asElement(parent).getEnclosedElements()).stream()
                    .filter(other -> task.getElements().overrides(method, other, owner))
                    .forEach(other -> symbols.add(id(other)));
            addOverridden(method, owner, parent, symbols);
        }
    }

    /** A record's component is a field, an accessor and a parameter of the canonical constructor. */
    private Optional<Element> componentOf(Element element) {
        Element member = element.getKind() == ElementKind.PARAMETER ? element.getEnclosingElement() : element;
        if (member == null
                || !(member.getEnclosingElement() instanceof TypeElement record)
                || record.getKind() != ElementKind.RECORD) {
            return Optional.empty();
        }
        boolean isComponent = member instanceof ExecutableElement method
                ? method.getKind() == ElementKind.CONSTRUCTOR
                        ? method.getParameters().size()
                                == record.getRecordComponents().size()
                        : method.getParameters().isEmpty()
                : member.getKind() == ElementKind.FIELD;
        return isComponent ? Optional.of(record) : Optional.empty();
    }

    private List<String> also(TreePath at, Element element) {
        if (element.getKind() == ElementKind.CONSTRUCTOR) {
            return List.of(id(element.getEnclosingElement()));
        }
        TreePath type = at.getParentPath().getLeaf() instanceof ParameterizedTypeTree generic
                        && generic.getType().equals(at.getLeaf())
                ? at.getParentPath()
                : at;
        TreePath around = type.getParentPath();
        Element constructor = around.getLeaf() instanceof NewClassTree creation
                        && creation.getIdentifier().equals(type.getLeaf())
                ? trees.getElement(around)
                : null;
        return constructor == null ? List.of() : List.of(id(constructor));
    }

    private String id(@Nullable Element element) {
        Element type = element;
        while (type != null && !(type instanceof TypeElement)) {
            type = type.getEnclosingElement();
        }
        return type == null || trees.getTree(type) == null
                ? Binding.LIBRARY
                : ids.computeIfAbsent(element, unused -> String.valueOf(ids.size()));
    }
}
