package dev.coedpilot.engine.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.Cancellation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case states what is ignored, and git itself must agree. */
class IgnoreRulesTest {
    private static final List<String> FILES = List.of("a.txt", "b.txt", "Notes.TXT");

    private final Map<String, String> environment = new HashMap<>();
    private Folder home;
    private Folder project;

    @BeforeEach
    void makeAHome(@TempDir Path temporary) throws IOException {
        home = new Folder(temporary.toRealPath())
                .write("only-a", "a.txt\n")
                .write("only-b", "b.txt\n")
                .write("parts/a.conf", "[core]\nexcludesFile = ~/only-a\n")
                .write("parts/outer.conf", "[include]\npath = a.conf\n");
        project = new Folder(home.root().resolve("Work/shop"));
        FILES.forEach(file -> project.write(file, "text\n"));
        project.git("init", "-q", "-b", "topic/one");
        project.git("config", "core.ignorecase", "false");
        project.git("remote", "add", "origin", "https://git.invalid/team/shop");
        environment.putAll(Map.of("HOME", GitSettings.slashed(home.root()), "GIT_CONFIG_NOSYSTEM", "1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            include                                                  | a.txt
            includeIf "gitdir:~/Work/"                               | a.txt
            includeIf "gitdir:./Work/s[e-i]o?/"                      | a.txt
            includeIf "gitdir:shop/.git"                             | a.txt
            includeIf "gitdir:~/*/.git"                              | b.txt
            includeIf "gitdir:~/work/"                               | b.txt
            includeIf "gitdir:[z-a]/"                                | b.txt
            includeIf "gitdir/i:~/work/"                             | a.txt
            includeIf "onbranch:topic/"                              | a.txt
            includeIf "onbranch:topic"                               | b.txt
            includeIf "hasconfig:remote.*.url:https://*/team/**"     | a.txt
            includeIf "hasconfig:remote.*.url:https://*/other/**"    | b.txt
            """)
    void followsIncludesWhoseConditionHolds(String section, String ignored) throws IOException {
        home.write(".gitconfig", "[core]\nexcludesfile = ~/only-b\n[" + section + "]\npath = parts/outer.conf\n");

        assertIgnores(project, ignored);
    }

    @Test
    void takesEachSourceOfSettingsInGitsOrder() throws IOException {
        home.write(".config/git/ignore", "b.txt\n");
        assertIgnores(project, "b.txt");

        environment.put(
                "XDG_CONFIG_HOME", home.write("xdg/git/ignore", "Notes.TXT\n").root() + "/xdg");
        assertIgnores(project, "Notes.TXT");

        environment.put("GIT_CONFIG_NOSYSTEM", "0");
        environment.put("GIT_CONFIG_SYSTEM", home.root() + "/parts/a.conf");
        assertIgnores(project, "a.txt");

        home.write("xdg/git/config", "[core]\nexcludesFile = ~/only-b\n");
        assertIgnores(project, "b.txt");

        home.write(".gitconfig", "[include]\npath = ~/parts/a.conf\n[core]\nexcludesFile =\n");
        assertIgnores(project);

        environment.put("GIT_CONFIG_GLOBAL", home.root() + "/parts/outer.conf");
        assertIgnores(project, "a.txt");

        project.git("config", "core.excludesFile", "../../only-b");
        assertIgnores(project, "b.txt");

        environment.putAll(Map.of(
                "GIT_CONFIG_COUNT", "1", "GIT_CONFIG_KEY_0", "core.excludesfile", "GIT_CONFIG_VALUE_0", "~/only-a"));
        assertIgnores(project, "a.txt");
    }

    @Test
    void ignoresCaseWhereGitDoes() throws IOException {
        project.write(".gitignore", "*.txt\n!B.txt\n");
        assertIgnores(project, "a.txt", "b.txt");

        project.git("config", "--unset", "core.ignorecase");
        home.write(".gitconfig", "[core]\nignoreCase\n");
        assertIgnores(project, "a.txt", "Notes.TXT");
    }

    @Test
    void aLinkedTreeHasItsOwnBranchAndItsRepositorysRules() throws IOException {
        project.commit().write(".git/info/exclude", "Notes.TXT\n").git("worktree", "add", "-q", "../linked");
        home.write(".gitconfig", "[includeIf \"onbranch:linked\"]\npath = parts/a.conf\n");

        assertIgnores(new Folder(home.root().resolve("Work/linked")), "a.txt", "Notes.TXT");
        assertIgnores(project, "Notes.TXT");
    }

    @Test
    void eachRepositoryInAPlainFolderHasItsOwnRules() {
        project.write(".git/info/exclude", "a.txt\n");

        assertThat(new ProjectFolder(home.root().resolve("Work"))
                        .scan(Cancellation.NEVER)
                        .files())
                .containsOnlyKeys("shop/b.txt", "shop/Notes.TXT");
    }

    @Test
    void aBrokenSectionOrACircleOfIncludesCostsNoOtherRule() {
        home.write(".gitconfig", "[include]\npath = .gitconfig\n[broken\n[core]\nexcludesFile = ~/only-a\n");

        assertThat(ignoredIn(project)).containsExactly("a.txt");
    }

    private void assertIgnores(Folder tree, String... expected) throws IOException {
        ProcessBuilder git = new ProcessBuilder(
                        Stream.concat(Stream.of("git", "check-ignore", "--no-index"), FILES.stream())
                                .toList())
                .directory(tree.root().toFile())
                .redirectErrorStream(true);
        git.environment().keySet().removeIf(name -> name.startsWith("GIT_") || name.startsWith("XDG_"));
        git.environment().putAll(environment);

        assertThat(new String(git.start().getInputStream().readAllBytes(), UTF_8).lines())
                .as("git")
                .containsExactly(expected);
        assertThat(ignoredIn(tree)).containsExactly(expected);
    }

    private List<String> ignoredIn(Folder tree) {
        IgnoreRules rules = IgnoreRules.around(tree.root(), environment).entering(tree.root());
        return FILES.stream()
                .filter(file -> rules.ignoresFile(tree.root().resolve(file)))
                .toList();
    }
}
