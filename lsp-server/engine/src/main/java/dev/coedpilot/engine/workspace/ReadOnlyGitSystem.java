package dev.coedpilot.engine.workspace;

import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.ConfigConstants;
import org.eclipse.jgit.lib.StoredConfig;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;

/**
 * Keeps JGit to reading. Left alone, it spends seconds measuring the file system's clock with probe files in the
 * user's repository, and saves the result in their home folder. It does neither if its settings hold a value already.
 * It also runs {@code git}, and on macOS a login shell, to learn where the system's settings are.
 */
final class ReadOnlyGitSystem extends SystemReader.Delegate {
    private ReadOnlyGitSystem(SystemReader system) {
        super(system);
    }

    static void install() {
        SystemReader.setInstance(new ReadOnlyGitSystem(SystemReader.getInstance()));
    }

    @Override
    public FileBasedConfig openSystemConfig(Config parent, FS system) {
        return new FileBasedConfig(parent, new File(GitSettings.systemFile(System.getenv())), system) {
            @Override
            public void load() throws IOException, ConfigInvalidException {
                if (GitSettings.readsSystemFile(System.getenv())) {
                    super.load();
                }
            }
        };
    }

    @Override
    public StoredConfig getUserConfig() throws IOException, ConfigInvalidException {
        return new FileBasedConfig(super.getUserConfig(), null, FS.DETECTED) {
            @Override
            public long getTimeUnit(String section, String subsection, String name, long fallback, TimeUnit unit) {
                return section.equals(ConfigConstants.CONFIG_FILESYSTEM_SECTION)
                        ? unit.convert(Duration.ofSeconds(2))
                        : super.getTimeUnit(section, subsection, name, fallback, unit);
            }
        };
    }
}
