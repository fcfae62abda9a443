package dev.coedpilot.eclipse.ui;

import static java.util.Objects.requireNonNullElse;

import dev.coedpilot.eclipse.core.model.Location;
import dev.coedpilot.eclipse.core.model.SourceFile;
import java.util.function.Function;
import org.eclipse.compare.CompareUI;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.PixelConverter;
import org.eclipse.jface.layout.TreeColumnLayout;
import org.eclipse.jface.preference.JFacePreferences;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnLayoutData;
import org.eclipse.jface.viewers.ColumnPixelData;
import org.eclipse.jface.viewers.ColumnViewerToolTipSupport;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.jface.viewers.TreeViewerColumn;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Image;
import org.jspecify.annotations.Nullable;

/** The columns of the view's tree. A location that is not flagged is in grey. */
final class LocationColumns extends ColumnLabelProvider {
    private final Function<Location, String> text;
    private final boolean isFirst;

    private LocationColumns(Function<Location, String> text, boolean isFirst) {
        this.text = text;
        this.isFirst = isFirst;
    }

    static void addTo(TreeViewer viewer) {
        viewer.getTree().getParent().setLayout(new TreeColumnLayout());
        viewer.getTree().setHeaderVisible(true);
        ColumnViewerToolTipSupport.enableFor(viewer);
        PixelConverter sizes = new PixelConverter(viewer.getTree());
        add(viewer, "Location", new ColumnWeightData(3), LocationColumns::place);
        add(
                viewer,
                "Kind",
                new ColumnPixelData(sizes.convertWidthInCharsToPixels(10)),
                each -> each.kind().label());
        add(
                viewer,
                "Confidence",
                new ColumnPixelData(sizes.convertWidthInCharsToPixels(14)),
                each -> each.lacksFix() ? "no fix" : percent(each.confidence()));
        add(viewer, "Reason", new ColumnWeightData(2), Location::reason);
    }

    static String percent(double confidence) {
        return Math.round(confidence * 100) + "%";
    }

    private static String place(Location location) {
        String side =
                switch (location.kind()) {
                    case REPLACE, REVIEW -> "";
                    case INSERT_BEFORE -> "before ";
                    case INSERT_AFTER -> "after ";
                };
        return side + (location.span().firstLine() + 1) + ": " + location.span().code();
    }

    /** A tooltip breaks no lines by itself, and a review comment can be wider than the screen. */
    private static String wrapped(String text) {
        return text.replaceAll("(.{80,}?) ", "$1\n");
    }

    private static void add(TreeViewer viewer, String title, ColumnLayoutData width, Function<Location, String> text) {
        boolean isFirst = viewer.getTree().getColumnCount() == 0;
        TreeViewerColumn column = new TreeViewerColumn(viewer, SWT.NONE);
        column.getColumn().setText(title);
        column.setLabelProvider(new LocationColumns(text, isFirst));
        ((TreeColumnLayout) viewer.getTree().getParent().getLayout()).setColumnData(column.getColumn(), width);
    }

    @Override
    public String getText(Object element) {
        if (element instanceof SourceFile file) {
            return isFirst ? file.name() + " - " + file.folder() : "";
        }
        return text.apply((Location) element);
    }

    @Override
    public String getToolTipText(Object element) {
        return LegacyActionTools.escapeMnemonics(
                element instanceof Location location
                        ? place(location) + "\n" + wrapped(location.reason())
                        : ((SourceFile) element).folder());
    }

    @Override
    public @Nullable Image getImage(Object element) {
        if (!isFirst) {
            return null;
        }
        return element instanceof SourceFile file
                ? CompareUI.getImage(
                        requireNonNullElse(IPath.fromPath(file.path()).getFileExtension(), "txt"))
                : Icon.of((Location) element).image();
    }

    @Override
    public @Nullable Color getForeground(Object element) {
        return element instanceof Location location && !location.flagged()
                ? JFaceResources.getColorRegistry().get(JFacePreferences.QUALIFIER_COLOR)
                : null;
    }
}
