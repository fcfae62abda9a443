package dev.coedpilot.engine.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.util.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The settings that decide what git ignores in a working tree, from the files that git would read. JGit alone knows
 * neither {@code includeIf} nor git's environment variables.
 */
final class GitSettings {
    private static final Logger LOG = LoggerFactory.getLogger(GitSettings.class);

    /** Git's own limit, which also ends a circle. */
    private static final int MAX_INCLUDE_DEPTH = 10;

    private static final Pattern SECTION_START = Pattern.compile("(?m)(?<!\\\\\n)^(?=[ \\t]*\\[)");
    private static final Pattern GLOB_PART = Pattern.compile("(?<![^/])\\*\\*(?:/|$)|\\[[!^]?[\\w.-]+\\]|\\\\?.");
    private static final String BRANCH = "ref: refs/heads/";

    private final Path top;
    private final Map<String, String> environment;
    private final Path gitFolder;
    private final Path commonFolder;

    /** One for each section, weakest first, as an included file counts where it is named. */
    private final List<Config> sections = new ArrayList<>();

    GitSettings(Path top, Map<String, String> environment) {
        this.top = top;
        this.environment = environment;
        Path dotGit = top.resolve(".git");
        gitFolder =
                path(content(dotGit).replaceFirst("^gitdir:", "").strip(), top).orElse(dotGit);
        commonFolder =
                path(content(gitFolder.resolve("commondir")).strip(), gitFolder).orElse(gitFolder);
        files().forEach(file -> read(file, 0));
    }

    /** The files of ignore rules that are not in the working tree, weakest first. */
    List<Path> excludeFiles() {
        Optional<Path> ofUser =
                last("excludesFile").map(value -> path(value, top)).orElseGet(() -> inConfigHome("ignore"));
        return Stream.concat(ofUser.stream(), Stream.of(commonFolder.resolve("info/exclude")))
                .toList();
    }

    boolean ignoresCase() {
        return last("ignoreCase").map(GitSettings::isTrue).orElse(false);
    }

    private static boolean isTrue(String value) {
        return Boolean.TRUE.equals(StringUtils.toBooleanOrNull(value));
    }

    private Optional<String> last(String name) {
        int count = variable("GIT_CONFIG_COUNT")
                .filter(value -> value.matches("\\d{1,4}"))
                .map(Integer::parseInt)
                .orElse(0);
        return Stream.concat(
                        sections.stream().flatMap(section -> values(section, "core", null, name)),
                        IntStream.range(0, count)
                                .filter(index ->
                                        ("core." + name).equalsIgnoreCase(environment.get("GIT_CONFIG_KEY_" + index)))
                                .mapToObj(index -> environment.getOrDefault("GIT_CONFIG_VALUE_" + index, "")))
                .reduce((earlier, later) -> later);
    }

    /** A name that stands alone means true, and JGit gives null for one with nothing after its sign. */
    private static Stream<String> values(Config config, String section, @Nullable String subsection, String name) {
        return Stream.of(config.getStringList(section, subsection, name))
                .map(value -> value == null ? "" : Config.isMissing(value) ? "true" : value);
    }

    /** Where git is usually built to look. */
    static String systemFile(Map<String, String> environment) {
        String programs = environment.get("ProgramFiles");
        return environment.getOrDefault(
                "GIT_CONFIG_SYSTEM", programs == null ? "/etc/gitconfig" : programs + "/Git/etc/gitconfig");
    }

    static boolean readsSystemFile(Map<String, String> environment) {
        return !isTrue(environment.getOrDefault("GIT_CONFIG_NOSYSTEM", "false"));
    }

    private Stream<Path> files() {
        Stream<Optional<Path>> global = environment.containsKey("GIT_CONFIG_GLOBAL")
                ? Stream.of(variable("GIT_CONFIG_GLOBAL").flatMap(file -> path(file, top)))
                : Stream.of(inConfigHome("config"), path("~/.gitconfig", top));
        return Stream.of(
                        path(systemFile(environment), top).filter(unused -> readsSystemFile(environment)).stream(),
                        global.flatMap(Optional::stream),
                        Stream.of(commonFolder.resolve("config"), gitFolder.resolve("config.worktree")))
                .flatMap(Function.identity());
    }

    private void read(Path file, int depth) {
        Path folder = Objects.requireNonNullElse(file.getParent(), top);
        for (Config section : depth > MAX_INCLUDE_DEPTH ? List.<Config>of() : sectionsOf(file)) {
            sections.add(section);
            Stream.concat(
                            values(section, "include", null, "path"),
                            section.getSubsections("includeIf").stream()
                                    .filter(condition -> holds(condition, folder))
                                    .flatMap(condition -> values(section, "includeIf", condition, "path")))
                    .flatMap(name -> path(name, folder).stream())
                    .forEach(included -> read(included, depth + 1));
        }
    }

    /** One that is broken does not take the others with it. */
    private static List<Config> sectionsOf(Path file) {
        List<Config> sections = new ArrayList<>();
        for (String text : SECTION_START.split(content(file).replace("\r\n", "\n"), -1)) {
            try {
                Config section = new Config();
                section.fromText(text + "\n");
                sections.add(section);
            } catch (ConfigInvalidException unread) {
                // Its message may quote a token.
                LOG.debug("Cannot read a section of {}", file);
            }
        }
        return sections;
    }

    /** @param folder that of the file with the condition */
    private boolean holds(String condition, Path folder) {
        String remote = "hasconfig:remote.*.url:";
        if (condition.startsWith(remote)) {
            return sectionsOf(commonFolder.resolve("config")).stream()
                    .flatMap(section -> section.getSubsections("remote").stream()
                            .flatMap(name -> values(section, "remote", name, "url")))
                    .anyMatch(glob(condition.substring(remote.length()), 0).asMatchPredicate());
        }
        String pattern = condition.substring(condition.indexOf(':') + 1).replaceFirst("/$", "/**");
        if (condition.startsWith("onbranch:")) {
            String head = content(gitFolder.resolve("HEAD")).strip();
            return head.startsWith(BRANCH)
                    && glob(pattern, 0).matcher(head.substring(BRANCH.length())).matches();
        }
        boolean ignoresCase = condition.startsWith("gitdir/i:");
        return (ignoresCase || condition.startsWith("gitdir:"))
                && Stream.of(gitFolder.normalize(), real(gitFolder))
                        .map(GitSettings::slashed)
                        .anyMatch(glob(anchored(pattern, folder), ignoresCase ? Pattern.CASE_INSENSITIVE : 0)
                                .asMatchPredicate());
    }

    private String anchored(String pattern, Path folder) {
        if (pattern.startsWith("~/") || pattern.startsWith("./")) {
            Path start = pattern.startsWith("~") ? path("~/", top).orElse(top) : folder;
            return slashed(real(start)).replaceFirst("/$", "").replaceAll("[*?\\[]", "\\\\$0") + pattern.substring(1);
        }
        return pattern.matches("([A-Za-z]:)?/.*") ? pattern : "**/" + pattern;
    }

    private static Pattern glob(String pattern, int flags) {
        return Pattern.compile(
                GLOB_PART
                        .matcher(pattern)
                        .results()
                        .map(MatchResult::group)
                        .map(part -> switch (part) {
                            case "**/" -> "(?:.*/)?";
                            case "**" -> ".*";
                            case "*" -> "[^/]*";
                            case "?" -> "[^/]";
                            default ->
                                part.length() > 2 ? anyOf(part) : Pattern.quote(part.substring(part.length() - 1));
                        })
                        .collect(Collectors.joining()),
                flags);
    }

    /** A range that runs backwards has only its start, where a regular expression would be refused. */
    private static String anyOf(String brackets) {
        return Pattern.compile("([^\\[])-([^\\]])")
                .matcher(brackets.replace("[!", "[^"))
                .replaceAll(range -> range.group(1).compareTo(range.group(2)) > 0 ? "$1" : "$0");
    }

    private Optional<Path> inConfigHome(String name) {
        return path(variable("XDG_CONFIG_HOME").orElse("~/.config") + "/git/" + name, top);
    }

    /** Empty if the name is empty or cannot be one here. */
    private Optional<Path> path(String name, Path folder) {
        try {
            String home = variable("HOME").orElseGet(() -> System.getProperty("user.home"));
            return name.isEmpty()
                    ? Optional.empty()
                    : Optional.of(folder.resolve(name.startsWith("~/") ? home + name.substring(1) : name));
        } catch (InvalidPathException e) {
            LOG.debug("Git's settings name no usable file", e);
            return Optional.empty();
        }
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    private static String content(Path file) {
        try {
            return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "") : "";
        } catch (IOException e) {
            LOG.warn("Cannot read {}: {}", file, e.toString());
            return "";
        }
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            return path;
        }
    }

    static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }
}
