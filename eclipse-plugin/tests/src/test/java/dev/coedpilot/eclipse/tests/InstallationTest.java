package dev.coedpilot.eclipse.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jface.bindings.keys.KeySequence;
import org.eclipse.jface.bindings.keys.KeyStroke;
import org.eclipse.jface.bindings.keys.ParseException;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

/** What the update site put into the IDE. */
class InstallationTest {
    @Test
    void itUsesItsOwnLsp4jAndGsonBesideOtherVersions() throws Exception {
        Bundle core = Platform.getBundle("dev.coedpilot.eclipse.core");

        assertThat(Platform.getBundle("org.eclipse.lsp4j").getVersion().toString())
                .startsWith("0.21.");
        assertThat(Platform.getBundle("com.google.gson").getVersion().toString())
                .startsWith("2.10.");
        assertThat(FrameworkUtil.getBundle(core.loadClass("org.eclipse.lsp4j.Range")))
                .isEqualTo(core);
        assertThat(FrameworkUtil.getBundle(core.loadClass("com.google.gson.Gson")))
                .isEqualTo(core);
        assertThat(core.getHeaders().get("Export-Package")).doesNotContain("lsp", "gson", "protocol");
    }

    @Test
    void theClientKnowsNoUi() {
        Bundle core = Platform.getBundle("dev.coedpilot.eclipse.core");

        assertThatThrownBy(() -> core.loadClass("org.eclipse.swt.SWT")).isInstanceOf(ClassNotFoundException.class);
    }

    @Test
    void onlyThisPlatformsPyTorchAndTokenizerAreInstalled() throws Exception {
        List<String> libraries = new ArrayList<>();
        for (URL jar : Collections.list(
                Platform.getBundle("dev.coedpilot.eclipse.server").findEntries("lib", "*.jar", false))) {
            try (ZipFile zip = new ZipFile(FileLocator.toFileURL(jar).getPath())) {
                zip.stream()
                        .map(ZipEntry::getName)
                        .filter(name -> name.matches(".*(torch|tokenizers).*\\.(so|dll|dylib)"))
                        .forEach(libraries::add);
            }
        }

        assertThat(libraries)
                .anyMatch(name -> name.endsWith("libtokenizers.so"))
                .allMatch(name -> name.contains("linux-x86_64"));
    }

    @Test
    void itsKeysClashWithNoOtherBindingOnAnyPlatform() {
        Map<Boolean, List<IConfigurationElement>> keys = Stream.of(
                        Platform.getExtensionRegistry().getConfigurationElementsFor("org.eclipse.ui.bindings"))
                .filter(element -> element.getName().equals("key"))
                .collect(Collectors.partitioningBy(
                        element -> element.getContributor().getName().startsWith("dev.coedpilot")));

        assertThat(keys.get(true)).isNotEmpty();
        assertThat(keys.get(false).stream().map(InstallationTest::firstStroke))
                .hasSizeGreaterThan(200)
                .doesNotContainAnyElementsOf(keys.get(true).stream()
                        .map(InstallationTest::firstStroke)
                        .toList());
    }

    /** With the Mac's Command key taken for Ctrl, as M1 is the one or the other. */
    private static KeyStroke firstStroke(IConfigurationElement key) {
        try {
            return KeySequence.getInstance(key.getAttribute("sequence").replace("COMMAND", "M1"))
                    .getKeyStrokes()[0];
        } catch (ParseException e) {
            throw new AssertionError(e);
        }
    }
}
