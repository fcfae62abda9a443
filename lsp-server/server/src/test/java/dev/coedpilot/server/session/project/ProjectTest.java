package dev.coedpilot.server.session.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coedpilot.engine.predict.Stopwatch;
import dev.coedpilot.engine.syntax.Sources;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.text.Cancellation;
import dev.coedpilot.engine.text.Text;
import dev.coedpilot.server.session.documents.Roots;
import dev.coedpilot.server.settings.LiveSettings;
import dev.coedpilot.server.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectTest {
    @TempDir
    Path temporary;

    private Project project;
    private String top;

    @BeforeEach
    void openAWorkspace() throws IOException {
        new Folder(temporary).write("workspace/a.py", "on disk\n");
        Roots roots = new Roots(List.of(temporary.resolve("workspace").toUri().toString()));
        LiveSettings configuration = new LiveSettings(Settings.defaults(), null, null);
        project = new Project(
                new Folders(roots, configuration, null),
                Sources.NONE,
                Clock.systemUTC(),
                new Stopwatch(),
                example -> {},
                () -> {});
        top = Roots.pathOf(temporary.toRealPath());
    }

    @Test
    void takesOpenFilesFromOutsideButNoSecretsAndNoViewsOfOtherRevisions() {
        Stream.of(top + "/other/b.py", top + "/.aws/config", top + "/other/.env", "untitled:1", "git:/a.py?ref=HEAD")
                .forEach(path -> change(path, "text", Project.Arrival.OPENED));
        assertThat(paths()).containsExactlyInAnyOrder(top + "/workspace/a.py", top + "/other/b.py", "untitled:1");
    }

    @Test
    void theDiskDoesNotStandInForABufferThatIsKeptOut() {
        change(top + "/workspace/a.py", "on disk", Project.Arrival.OPENED);
        change(top + "/workspace/a.py", "# DO NOT EDIT\non disk", Project.Arrival.TYPED);
        assertThat(paths()).isEmpty();
        project.closed(top + "/workspace/a.py");
        assertThat(paths()).hasSize(1);
    }

    private void change(String path, String text, Project.Arrival arrival) {
        project.changed(path, Optional.of(Text.of(text)), arrival, Instant.now());
    }

    private Set<String> paths() {
        return project.input(Cancellation.NEVER).snapshot().files().keySet();
    }
}
