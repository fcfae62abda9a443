package dev.coedpilot.eclipse.tests;

import static dev.coedpilot.eclipse.tests.Ui.await;
import static dev.coedpilot.eclipse.tests.Ui.fromUi;
import static dev.coedpilot.eclipse.tests.Ui.onUi;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.eclipse.core.resources.IFile;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.Test;

/** The markers' colours, as they reach the screen. */
class LooksTest extends InWorkbench {
    private static final RGB GREEN = new RGB(47, 168, 86);
    private static final RGB RED = new RGB(232, 84, 78);
    private static final String SHELF = """
            import java.util.ArrayList;
            import java.util.List;

            public class Shelf {
                private final List<String> books = new ArrayList<>();
                private int changes;

                void add(String isbn) {
                    books.add(isbn);
                    save();
                }

                void remove(String isbn) {
                    books.remove(isbn);
                    save();
                }

                void clear() {
                    books.clear();
                    save();
                }

                String first() {
                    return Catalog.fetchBook(books.get(0));
                }

                private void save() {}
            }
            """;

    @Test
    void insertionsAreGreenAndReplacementsRedInBothRulersAndBothThemes() throws Exception {
        preferences().put("threshold", "0.3");
        IFile file = library.write("src/Shelf.java", SHELF);
        Editor.open(library.source("Catalog")).retype("fetch", "load");
        // The generic editor compiles nothing, so no error takes the ruler's place.
        Editor shelf = Editor.open(file, Editor.GENERIC)
                .replace("add(isbn);\n        save();\n", "add(isbn);\n        save();\n        changes++;\n")
                .replace("remove(isbn);\n        save();\n", "remove(isbn);\n        save();\n        changes++;\n")
                .caretAt("private void");
        LocationsViewDriver.open();
        await(() ->
                assertThat(shelf.marked()).contains("insert: }", "replace: return Catalog.fetchBook(books.get(0));"));

        checkColours(shelf, "light");
        IThemeEngine themes = PlatformUI.getWorkbench().getService(IThemeEngine.class);
        String light = themes.getActiveTheme().getId();
        try {
            onUi(() -> themes.setTheme("org.eclipse.e4.ui.css.theme.e4_dark", false));
            await(() -> assertThat(luminance(background(shelf))).isLessThan(0.1));
            checkColours(shelf, "dark");
        } finally {
            onUi(() -> themes.setTheme(light, false));
        }
    }

    private static void checkColours(Editor editor, String theme) {
        Ui.screenshot(theme);
        Control text = fromUi(() -> editor.part().getAdapter(Control.class));
        Rectangle code = fromUi(() -> Ui.display().map(text.getParent(), null, text.getBounds()));
        Rectangle all = fromUi(
                () -> Ui.display().map(text.getParent(), null, text.getParent().getClientArea()));
        Rectangle leftRuler = new Rectangle(all.x, all.y, code.x - all.x, all.height);
        Rectangle rightRuler =
                new Rectangle(code.x + code.width, all.y, all.x + all.width - code.x - code.width, all.height);
        await(() -> {
            for (Rectangle area : List.of(leftRuler, code, rightRuler)) {
                assertThat(huesIn(area)).as(area.toString()).contains(hue(GREEN), hue(RED));
            }
        });
        for (RGB colour : List.of(GREEN, RED)) {
            double ratio = (luminance(colour) + 0.05) / (luminance(background(editor)) + 0.05);
            // What WCAG asks of graphics.
            assertThat(Math.max(ratio, 1 / ratio)).isGreaterThan(3);
        }
    }

    /** The overview ruler blends a colour with its background, which keeps the hue. */
    private static Set<Integer> huesIn(Rectangle area) {
        ImageData screen = fromUi(Ui::screen);
        Set<Integer> hues = new HashSet<>();
        for (int x = area.x; x < area.x + area.width; x++) {
            for (int y = area.y; y < area.y + area.height; y++) {
                RGB pixel = screen.palette.getRGB(screen.getPixel(x, y));
                if (pixel.getHSB()[1] > 0.3) {
                    hues.add(hue(pixel));
                }
            }
        }
        return hues;
    }

    private static int hue(RGB colour) {
        return Math.round(colour.getHSB()[0] / 10);
    }

    private static RGB background(Editor editor) {
        return fromUi(
                () -> editor.part().getAdapter(Control.class).getBackground().getRGB());
    }

    private static double luminance(RGB colour) {
        DoubleUnaryOperator linear = value -> Math.pow((value / 255 + 0.055) / 1.055, 2.4);
        return 0.2126 * linear.applyAsDouble(colour.red)
                + 0.7152 * linear.applyAsDouble(colour.green)
                + 0.0722 * linear.applyAsDouble(colour.blue);
    }
}
