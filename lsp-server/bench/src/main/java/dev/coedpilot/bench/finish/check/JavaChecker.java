package dev.coedpilot.bench.finish.check;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** The JDK's own compiler. It is given the files that are not asked about without their bodies, which saves most of its work. */
public final class JavaChecker implements Checker {
    private final JavaCompiler compiler;
    private final StandardJavaFileManager libraries;
    private final List<String> options;
    private final Map<String, Text> clean;
    private final Map<Text, String> outlines = new HashMap<>();
    private @Nullable Compilation last;

    private record Compilation(
            Overlay state, Set<String> paths, JavacTask task, List<CompilationUnitTree> units, List<Problem> errors) {}

    /** @param files those to compile together; any that are not Java are left out */
    public JavaChecker(Map<String, Text> files, String classPath) {
        compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new BadInputException("this Java has no compiler; run the benchmark on a JDK");
        }
        libraries = compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        options = List.of(
                "-proc:none",
                "-nowarn",
                "-Xdiags:verbose",
                "-Xmaxerrs",
                "100000",
                "--should-stop=ifError=FLOW",
                "-classpath",
                classPath);
        clean = new TreeMap<>(files);
        clean.keySet().removeIf(path -> !isCompiled(path));
    }

    private static boolean isCompiled(String path) {
        return path.endsWith(".java") && !path.endsWith("module-info.java");
    }

    @Override
    public Set<String> paths() {
        return clean.keySet();
    }

    @Override
    public List<Problem> errors(Overlay state, Set<String> paths) {
        return compiled(state, paths).errors();
    }

    @Override
    public List<Binding> bindings(Overlay state, Set<String> paths, String name) {
        Compilation compilation = compiled(state, paths);
        JavaBindings bindings = new JavaBindings(compilation.task(), name);
        return compilation.units().stream()
                .filter(unit -> paths.contains(pathOf(unit.getSourceFile())))
                .flatMap(unit -> bindings.in(unit, pathOf(unit.getSourceFile())).stream())
                .toList();
    }

    private Compilation compiled(Overlay state, Set<String> paths) {
        if (last == null || !last.state().equals(state) || !last.paths().containsAll(paths)) {
            try {
                last = compile(state, paths);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return last;
    }

    private Compilation compile(Overlay state, Set<String> paths) throws IOException {
        Map<String, Text> files = state.over(clean);
        files.keySet().removeIf(path -> !isCompiled(path));
        outline(files);
        List<JavaFileObject> sources = new ArrayList<>();
        files.forEach((path, text) -> sources.add(
                source(path, paths.contains(path) ? text.content() : Objects.requireNonNull(outlines.get(text)))));
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        JavacTask task = task(sources, said);
        List<CompilationUnitTree> units = new ArrayList<>();
        task.parse().forEach(units::add);
        task.analyze();
        List<Problem> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> error : said.getDiagnostics()) {
            if (error.getKind() != Diagnostic.Kind.ERROR) {
                continue;
            }
            if (error.getSource() == null) {
                throw new BadInputException("javac: " + error.getMessage(Locale.ROOT));
            }
            if (paths.contains(pathOf(error.getSource()))) {
                errors.add(problem(error));
            }
        }
        return new Compilation(state, Set.copyOf(paths), task, units, errors);
    }

    private static Problem problem(Diagnostic<? extends JavaFileObject> error) throws IOException {
        // Its own columns count a tab as eight.
        int offset = (int) Math.max(error.getPosition(), 0);
        int lineStart = error.getSource().getCharContent(true).toString().lastIndexOf('\n', offset - 1) + 1;
        return new Problem(
                new Line(pathOf(error.getSource()), (int) Math.max(error.getLineNumber() - 1, 0)),
                offset - lineStart,
                error.getCode(),
                error.getMessage(Locale.ROOT));
    }

    private void outline(Map<String, Text> files) throws IOException {
        List<JavaFileObject> sources = files.entrySet().stream()
                .filter(file -> !outlines.containsKey(file.getValue()))
                .map(file -> source(file.getKey(), file.getValue().content()))
                .toList();
        if (sources.isEmpty()) {
            return;
        }
        JavacTask task = task(sources, new DiagnosticCollector<>());
        for (CompilationUnitTree unit : task.parse()) {
            Text text = Objects.requireNonNull(files.get(pathOf(unit.getSourceFile())));
            outlines.put(
                    text,
                    withoutBodies(text.content(), unit, Trees.instance(task).getSourcePositions()));
        }
    }

    private static String withoutBodies(String content, CompilationUnitTree unit, SourcePositions positions) {
        List<BlockTree> bodies = new ArrayList<>();
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitBlock(BlockTree block, @Nullable Void unused) {
                bodies.add(block);
                return null;
            }
        }.scan(unit, null);
        StringBuilder outline = new StringBuilder();
        int copied = 0;
        for (BlockTree body : bodies) {
            int start = (int) positions.getStartPosition(unit, body);
            int end = (int) positions.getEndPosition(unit, body);
            if (start >= copied && end > start) {
                outline.append(content, copied, start).append("{throw null;}");
                copied = end;
            }
        }
        return outline.append(content, copied, content.length()).toString();
    }

    private JavacTask task(List<JavaFileObject> sources, DiagnosticCollector<JavaFileObject> said) {
        return (JavacTask) compiler.getTask(Writer.nullWriter(), libraries, said, options, null, sources);
    }

    private static JavaFileObject source(String path, String content) {
        try {
            return new SimpleJavaFileObject(new URI("memory", null, "/" + path, null), JavaFileObject.Kind.SOURCE) {
                @Override
                public CharSequence getCharContent(boolean ignoresEncodingErrors) {
                    return content;
                }
            };
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(path, e);
        }
    }

    private static String pathOf(JavaFileObject source) {
        return source.toUri().getPath().substring(1);
    }

    @Override
    public void close() throws IOException {
        libraries.close();
    }
}
