package dev.coedpilot.engine.workspace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.internal.storage.io.BlockSource;
import org.eclipse.jgit.internal.storage.reftable.MergedReftable;
import org.eclipse.jgit.internal.storage.reftable.ReftableReader;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A repository that keeps its refs in reftables. JGit reads only those that all working trees share, where it finds the
 * main tree's {@code HEAD}, and reads them only once.
 */
final class ReftableRepository extends FileRepository {
    /** The refs that each working tree has for itself, at the start of a revision. */
    private static final Pattern OWN_REF = Pattern.compile("^(HEAD|[A-Z_]+_HEAD|AUTO_MERGE)(?=$|[~^:@])");

    ReftableRepository(FileRepositoryBuilder builder) throws IOException {
        super(builder);
    }

    @Override
    public @Nullable ObjectId resolve(String revision) throws IOException {
        try {
            getRefDatabase().refresh();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
        Matcher own = OWN_REF.matcher(revision);
        if (getDirectory().equals(getCommonDirectory()) || !own.find()) {
            return super.resolve(revision);
        }
        String target = targetOf(own.group());
        // The log of a branch is not that of HEAD.
        return target == null || revision.startsWith("@", own.end())
                ? null
                : super.resolve(target + revision.substring(own.end()));
    }

    @Override
    public @Nullable String getFullBranch() throws IOException {
        return targetOf(Constants.HEAD);
    }

    /** The name of a branch, or else an object's id. */
    private @Nullable String targetOf(String name) throws IOException {
        Path folder = getDirectory().toPath().resolve(Constants.REFTABLE);
        List<ReftableReader> tables = new ArrayList<>();
        for (String table : Files.readAllLines(folder.resolve(Constants.TABLES_LIST))) {
            tables.add(new ReftableReader(BlockSource.from(Files.readAllBytes(folder.resolve(table)))));
        }
        Ref ref = new MergedReftable(tables).exactRef(name);
        return ref == null ? null : ref.isSymbolic() ? ref.getTarget().getName() : ObjectId.toString(ref.getObjectId());
    }
}
