package dev.coedpilot.bench.finish.cases;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import dev.coedpilot.bench.finish.check.Problem;
import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cases as they are stored.
 *
 * @param fingerprint of the clean files
 * @param checked the files in which the compiler reports errors
 * @param cleanErrors those that some of them have before any edit
 */
public record CaseFile(
        int version,
        int fingerprint,
        Set<String> checked,
        Map<String, List<Problem>> cleanErrors,
        List<EditCase> cases) {
    private static final int VERSION = 1;

    public static CaseFile of(Checkout checkout, Oracle oracle, List<EditCase> cases) {
        return new CaseFile(VERSION, checkout.fingerprint(), oracle.paths(), oracle.cleanErrors(), List.copyOf(cases));
    }

    public static CaseFile read(Path file, Checkout checkout) throws IOException {
        try {
            JsonObject stored = new Gson().fromJson(Files.readString(file), JsonObject.class);
            if (stored == null || !String.valueOf(stored.get("version")).equals(String.valueOf(VERSION))) {
                throw new BadInputException(file + " is not a file of cases of version " + VERSION);
            }
            CaseFile cases = new Gson().fromJson(stored, CaseFile.class);
            if (cases.fingerprint != checkout.fingerprint()) {
                throw new BadInputException(file + " was made for other files than the project has now");
            }
            return cases;
        } catch (JsonParseException e) {
            throw new BadInputException(file + " is not a file of cases: " + e.getMessage(), e);
        }
    }

    /** Whole or not at all, as another run may be reading it. */
    public void write(Path file) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        Files.writeString(draft, new Gson().toJson(this));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
