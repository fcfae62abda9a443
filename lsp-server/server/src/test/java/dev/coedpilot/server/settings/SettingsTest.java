package dev.coedpilot.server.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import dev.coedpilot.engine.predict.Tuning;
import dev.coedpilot.engine.testing.Folder;
import dev.coedpilot.engine.workspace.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final Settings FLAGS = settings("pack", 0.8, 1000);

    @Test
    void anEditorOverridesOnlyWhatItNames() {
        assertThat(with("{threshold: 0.5, budget: null, later: 1}")).isEqualTo(settings("pack", 0.5, 1000));
        assertThat(with("{'coedpilot.budget': 7}")
                        .tuning(Tuning.DEFAULT.budget())
                        .budget())
                .isEqualTo(7);
        assertThat(with("{coedpilot: {model: other, budget: 50}}")).isEqualTo(settings("other", 0.8, 50));
    }

    @Test
    void fasterHardwareRaisesTheBudgetUnlessTheUserHasChosenOne() {
        assertThat(Settings.defaults().tuning(40_000).budget()).isEqualTo(40_000);
        assertThat(Settings.defaults()
                        .overriddenBy(JsonParser.parseString("{budget: 2800}").getAsJsonObject())
                        .tuning(40_000)
                        .budget())
                .isEqualTo(2800);
        assertThat(FLAGS.tuning(40_000).budget()).isEqualTo(1000);
    }

    @Test
    void theServicesTokenIsInNoText() {
        assertThat(with("{serviceUrl: 'http://team.invalid/?key=hush', serviceToken: hush}")
                        .toString())
                .contains("team.invalid")
                .doesNotContain("hush");
        assertThatThrownBy(() -> with("{serviceToken: [hush]}")).hasMessage("serviceToken must be a string");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {threshold: high} | threshold must be a number, not "high"
            {threshold: 90}   | threshold must be from 0 to 1
            {budget: 1e30}    | budget must be from 1
            {model: []}       | model must be a path
            {encoding: klingon} | encoding must name a charset, such as UTF-8, Shift_JIS or windows-1252, not "klingon"
            {encoding: "a b"} | encoding must name a charset
            {encoding: ISO-2022-CN} | encoding must name a charset that can be written
            {device: tpu}     | device must be one of auto, cpu, gpu
            {serviceUrl: x}   | serviceUrl must be an http or https address
            """)
    void namesABadValue(String json, String cause) {
        assertThatThrownBy(() -> with(json))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aProjectSetsTheThresholdOnlyIfTheUserDoesNotAndCannotUndoTheirExclusions(@TempDir Path root) {
        new Folder(root)
                .write(
                        ProjectSettings.FILE,
                        "{\"version\": 1, \"threshold\": 0.9, \"exclude\": [\"docs/\", \"!mine\"]}");
        ProjectSettings project = ProjectSettings.in(root);
        assertThat(Settings.defaults()
                        .within(List.of(ProjectSettings.NONE, project))
                        .tuning(Tuning.DEFAULT.budget())
                        .threshold())
                .isEqualTo(0.9);
        assertThat(FLAGS.within(List.of(project))).isEqualTo(FLAGS);
        assertThat(Stream.of("a/docs/b.py", "mine", "docs.py")
                        .filter(with("{exclude: [mine]}").exclusions(project)::cover))
                .containsExactly("a/docs/b.py", "mine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"version": 2}      | this release reads only version 1
            {"threshold": 2}    | threshold must be from 0 to 1
            {"exclude": "docs"} | exclude must be a list of strings
            {"encoding": "x"}   | encoding must name a charset
            []                  | it must hold a JSON object
            """)
    void namesWhatIsWrongWithAProjectsFile(String content, String cause, @TempDir Path root) {
        new Folder(root).write(ProjectSettings.FILE, content);
        assertThatThrownBy(() -> ProjectSettings.in(root)).hasMessageContaining(ProjectSettings.FILE + ": " + cause);
    }

    @ParameterizedTest
    @CsvSource({"cp932,windows-31j", "CP949,x-windows-949", "cp950,x-windows-950", "cp874,x-windows-874"})
    void aCodePageIsWindowsOwn(String name, String charset) {
        assertThat(EncodingSetting.parse(name)).hasToString(charset);
    }

    @Test
    void theProjectsEncodingWinsOverTheEditors(@TempDir Path root) {
        Folder folder = new Folder(root).write(ProjectSettings.FILE, "{\"version\": 1}");
        assertThat(with("{encoding: ''}").encodingIn(ProjectSettings.in(root))).hasToString("UTF-8");
        assertThat(with("{encoding: cp1252}").encodingIn(ProjectSettings.in(root)))
                .hasToString("windows-1252");
        folder.write(ProjectSettings.FILE, "{\"version\": 1, \"encoding\": \"sjis\"}");
        assertThat(with("{encoding: cp1252}").encodingIn(ProjectSettings.in(root)))
                .hasToString("Shift_JIS");
    }

    private static Settings settings(String model, double threshold, int budget) {
        return new Settings(
                Path.of(model),
                Optional.of(threshold),
                budget,
                List.of(),
                Optional.empty(),
                LlmSettings.defaults(),
                EditorSettings.DEFAULT,
                new ComputeSettings(
                        ComputeSettings.Device.AUTO, Optional.empty(), "", "", 10, /* growsBudget= */ false));
    }

    private static Settings with(String json) {
        return FLAGS.overriddenBy(JsonParser.parseString(json).getAsJsonObject());
    }
}
