package dev.coedpilot.server.settings;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.engine.workspace.BadInputException;
import dev.coedpilot.engine.workspace.ProjectFolder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A project's own settings. Anyone can have written them, so they can name nothing to load or to connect to. */
public record ProjectSettings(Optional<Double> threshold, List<String> exclude, Optional<Charset> encoding) {
    public static final String FILE = ".coedpilot.json";
    public static final ProjectSettings NONE = new ProjectSettings(Optional.empty(), List.of(), Optional.empty());

    private static final int VERSION = 1;

    /** @throws BadInputException if the folder has the file and it cannot be used */
    public static ProjectSettings in(Path folder) {
        Path file = folder.resolve(FILE);
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return NONE;
        }
        try {
            String content = ProjectFolder.read(file)
                    .orElseThrow(() -> new BadInputException("it cannot be read as text"))
                    .raw()
                    .content();
            if (!(JsonParser.parseString(content) instanceof JsonObject object)) {
                throw new BadInputException("it must hold a JSON object");
            }
            SettingsJson json = SettingsJson.of(object);
            if (json.number("version").filter(version -> version != VERSION).isPresent()) {
                throw new BadInputException("this release reads only version " + VERSION);
            }
            Optional<Double> threshold = json.number("threshold");
            threshold.ifPresent(Tuning::requireThreshold);
            return new ProjectSettings(threshold, json.texts("exclude").orElse(List.of()), json.encoding());
        } catch (BadInputException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        } catch (JsonParseException e) {
            String where = String.valueOf(e.getMessage()).replaceFirst("(?s).*( at line \\d+).*|.*", "$1");
            throw new BadInputException(file + ": it is not valid JSON" + where, e);
        }
    }
}
