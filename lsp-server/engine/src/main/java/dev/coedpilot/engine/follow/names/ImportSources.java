package dev.coedpilot.engine.follow.names;

import dev.coedpilot.engine.pattern.imports.FileImports;
import dev.coedpilot.engine.pattern.imports.ImportLine;
import dev.coedpilot.engine.syntax.Codebase;
import dev.coedpilot.engine.syntax.Declaration;
import dev.coedpilot.engine.syntax.Fixer.Position;
import dev.coedpilot.engine.syntax.Node;
import dev.coedpilot.engine.syntax.SourceFile;
import dev.coedpilot.engine.syntax.Span;
import dev.coedpilot.engine.syntax.outline.Outline;
import dev.coedpilot.engine.text.Layout;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.engine.workspace.FileName;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the line that would import a name into a file. */
final class ImportSources {
    /** How many of the nearest files with the name are read. */
    private static final int MAX_LOOKS = 40;

    private static final double SURE = 0.9;
    private static final double LIKELY = 0.7;
    private static final double DOUBTFUL = 0.5;

    private final Code code;
    private final Project project;
    private final String extension;

    /** @param confidence that this line is the one wanted; 0 if it only tells where that belongs */
    record Source(ImportLine line, Rule rule, double confidence) {}

    private record Example(String path, ImportLine line) {}

    ImportSources(Code code, Project project) {
        this.code = code;
        this.project = project;
        extension = FileName.of(code.path()).extension();
    }

    Optional<Source> of(Node name) {
        boolean isQualifier = code.signAfter(name).equals(".");
        if (code.dialect() == Dialect.GO && !isQualifier) {
            return Optional.empty();
        }
        return fromExamples(name)
                .or(() -> fromDeclaration(name))
                .or(() -> StandardLibrary.importOf(name.text(), code.dialect())
                        .filter(unused -> isQualifier || code.dialect() == Dialect.JAVA)
                        .flatMap(this::parse)
                        .map(line ->
                                new Source(line, Rule.IMPORT_STANDARD, code.dialect() == Dialect.SCRIPT ? 0 : LIKELY)));
    }

    private Optional<Source> fromExamples(Node name) {
        List<Example> all = project.othersWith(name.text(), code)
                .limit(MAX_LOOKS)
                .flatMap(path -> example(path, name.text()).stream())
                .filter(each -> code.dialect().hasPackages()
                        || !project.modules()
                                .pathsOf(Imported.moduleOf(each.line().text()), FileName.folder(each.path()), code)
                                .contains(code.path()))
                .toList();
        // Two packages may have one name, but seldom the same member too.
        String member = code.tokenAfter(name)
                .filter(dot -> dot.hasText("."))
                .map(code::signAfter)
                .orElse(name.text());
        List<Example> fitting = all.stream()
                .filter(each -> project.linesWith(member, each.path()).length > 0)
                .toList();
        Collection<List<Example>> ways = (fitting.isEmpty() ? all : fitting)
                .stream()
                        .collect(Collectors.groupingBy(
                                each -> each.line().isRelative()
                                        ? ""
                                        : each.line().text(),
                                LinkedHashMap::new,
                                Collectors.toList()))
                        .values();
        return ways.stream().max(Comparator.comparingInt(List::size)).flatMap(way -> {
            Example nearest = way.get(0);
            boolean isSure = ways.size() == 1
                    && fitting.size() > 1
                    && (code.dialect().hasPackages()
                            || StandardLibrary.has(
                                    Imported.moduleOf(nearest.line().text()), code.dialect()));
            double confidence = isSure && hasForm(nearest.line()) ? SURE : ways.size() == 1 ? LIKELY : DOUBTFUL;
            boolean fits = hasForm(nearest.line())
                    && (!nearest.line().isRelative()
                            || FileName.folder(nearest.path()).equals(FileName.folder(code.path())));
            boolean isWord = name.text().matches("[a-z]+") && !code.dialect().hasPackages() && all.size() == 1;
            boolean isValue = Character.isLowerCase(name.text().charAt(0))
                    && !code.isCalled(name)
                    && !code.signAfter(name).matches("[.<]");
            boolean isStandard =
                    StandardLibrary.has(Imported.moduleOf(nearest.line().text()), code.dialect());
            Rule rule = (isWord && !isStandard) || isValue ? Rule.IMPORT_OF_VARIABLE : Rule.IMPORT_AS_ELSEWHERE;
            boolean needsValue = code.signBefore(name).equals("new") || code.isCalled(name);
            if (needsValue && nearest.line().text().matches(".*\\btype [{\\w].* from .*")) {
                return Optional.of(new Source(nearest.line(), rule, 0));
            }
            return fits
                    ? Optional.of(new Source(nearest.line(), rule, confidence))
                    : project.code(nearest.path())
                            .flatMap(other -> other.importOf(name.text())
                                    .flatMap(imported -> carried(name, other, imported.token())))
                            .map(line -> new Source(line, rule, LIKELY))
                            .or(() -> Optional.of(new Source(nearest.line(), rule, 0)));
        });
    }

    /** A file either imports or requires. */
    private boolean hasForm(ImportLine line) {
        return code.dialect() != Dialect.SCRIPT
                || code.imports().isEmpty()
                || code.imports().stream()
                        .anyMatch(each -> each.statement().text().startsWith("import")
                                == line.text().startsWith("import"));
    }

    private Optional<Example> example(String path, String name) {
        Text text = project.text(path);
        FileImports imports = new FileImports(Outline.lexical(extension, text), extension);
        return IntStream.of(project.linesWith(name, path))
                .limit(2)
                .filter(number ->
                        Layout.isImport(text.line(number)) || text.line(number).matches("\\s+[\\w$ ]+,?"))
                .boxed()
                .flatMap(number -> parse(text.line(number)
                                .replaceFirst("^import (?=(\\w+ )?\")", code.dialect() == Dialect.GO ? "\t" : "$0"))
                        .or(() -> imports.statementAt(number).flatMap(this::parseStatement))
                        .filter(line -> line.names().contains(name))
                        .map(line -> new Example(path, line.only(name)))
                        .stream())
                .findFirst();
    }

    private Optional<Source> fromDeclaration(Node name) {
        Optional<ImportLine> line =
                switch (code.dialect()) {
                    case JAVA -> project.type(name.text(), code).flatMap(this::javaImport);
                    case GO -> goImport(name);
                    case PYTHON, SCRIPT ->
                        project.declaredElsewhere(name.text(), code).stream()
                                .filter(each -> FileName.isTest(code.path())
                                        || !FileName.isTest(each.file().path()))
                                .flatMap(each ->
                                        besideOthers(each)
                                                .or(() -> carried(name, project.codeOf(each), each.nameNode()))
                                                .stream())
                                .findFirst();
                };
        return line.map(found -> new Source(found, Rule.IMPORT_OF_DECLARED, LIKELY));
    }

    /** A Python file that imports from the module already closes no cycle, which takes long to rule out. */
    private Optional<ImportLine> besideOthers(Declaration declaration) {
        return code.imports().stream()
                .filter(each -> code.dialect() == Dialect.PYTHON && each.isAtTopLevel() && each.isInList())
                .map(Imported::module)
                .distinct()
                .filter(module -> project.modules()
                        .pathsOf(module, code)
                        .contains(declaration.file().path()))
                .findFirst()
                .flatMap(module -> parse("from " + module + " import " + declaration.name()));
    }

    private Optional<ImportLine> javaImport(Declaration type) {
        String path = Stream.iterate(Optional.of(type), Optional::isPresent, each -> each.flatMap(Declaration::owner))
                .map(each -> "." + each.orElseThrow().name())
                .reduce("", (inner, outer) -> outer + inner);
        return Project.packageOf(type.file().text()).flatMap(home -> parse("import " + home + path + ";"));
    }

    /** Of the folder that has the package's name, and the member that follows it. */
    private Optional<ImportLine> goImport(Node name) {
        String member = code.tokenAfter(name).map(code::signAfter).orElse("");
        return project.othersWith(member, code)
                .map(FileName::folder)
                .filter(folder -> ("/" + folder).endsWith("/" + name.text() + "/"))
                .findFirst()
                .flatMap(folder ->
                        project.modules().goModule().map(root -> root + "/" + folder.substring(0, folder.length() - 1)))
                .flatMap(path -> parse("\t\"" + path + "\""));
    }

    /** The language writes the import in the file's style. Only its text is taken, as it does not keep the order. */
    private Optional<ImportLine> carried(Node name, Code from, Node there) {
        SourceFile file = code.file();
        Codebase now = project.input().now();
        return file
                .language()
                .fixer(now, now)
                .carry(name.text(), new Position(from.file(), there.start()), new Position(file, name.start()))
                .stream()
                .flatMap(carried -> carried.imports().stream())
                .flatMap(edit -> {
                    Span around = code.imports().stream()
                            .map(each -> each.statement().span())
                            .filter(span -> span.start() < edit.span().start()
                                    && edit.span().end() <= span.end())
                            .findFirst()
                            .orElse(edit.span());
                    return parseStatement(
                            file.content(new Span(around.start(), edit.span().start()))
                                    + edit.text()
                                    + file.content(new Span(edit.span().end(), around.end())))
                            .stream();
                })
                .filter(line -> line.names().contains(name.text()))
                .map(line -> line.only(name.text()))
                .findFirst();
    }

    /** One that may have a line for each name. */
    private Optional<ImportLine> parseStatement(String statement) {
        String line = statement.strip().replaceAll("\\s+", " ").replace(", }", " }");
        return parse(code.dialect() == Dialect.PYTHON ? line.replaceAll("\\( ?|,? ?\\)", "") : line);
    }

    private Optional<ImportLine> parse(String line) {
        // A name is its own alias only where it is passed on.
        return ImportLine.parse(line.replaceAll("\\b(\\w+) as \\1\\b", "$1"), extension);
    }
}
