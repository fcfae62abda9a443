package dev.coedpilot.eclipse.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.StackWalker.StackFrame;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.IExecutionListener;
import org.eclipse.core.commands.NotHandledException;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.operation.ModalContext;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.commands.ICommandService;

/** Looks at the real widgets and sends real keys, from the test's own thread. */
final class Ui {
    /** Only a test that fails waits this long. */
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private Ui() {}

    interface Step {
        void run() throws Exception;
    }

    /** Asks between two of Eclipse's modal operations, as a user can act only then. */
    static <T> T fromUi(Callable<T> question) {
        return ask(question, Ui::runOutsideOperations);
    }

    private static void runOutsideOperations(Runnable task) {
        if (isInOperation()) {
            display().timerExec(10, () -> display().asyncExec(() -> runOutsideOperations(task)));
        } else {
            task.run();
        }
    }

    /**
     * A modal operation, such as each diff of a compare editor, runs what is queued for the UI thread, but it has
     * disabled the window, which drops keys. A dialog that it opens takes them again.
     */
    private static boolean isInOperation() {
        return StackWalker.getInstance()
                .walk(frames -> frames.map(StackFrame::getClassName)
                        .filter(type ->
                                type.equals(Window.class.getName()) || type.equals(ModalContext.class.getName()))
                        .findFirst()
                        .equals(Optional.of(ModalContext.class.getName())));
    }

    private static <T> T ask(Callable<T> question, Executor onUiThread) {
        FutureTask<T> task = new FutureTask<>(question);
        display().asyncExec(() -> onUiThread.execute(task));
        try {
            return task.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof AssertionError failed ? failed : new AssertionError(e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            String stack = Stream.of(display().getThread().getStackTrace())
                    .map(frame -> "\n    " + frame)
                    .collect(Collectors.joining());
            throw new AssertionError("the UI thread does not answer; it is in" + stack, e);
        }
    }

    static void onUi(Step step) {
        fromUi(() -> {
            step.run();
            return null;
        });
    }

    /** Tries the assertions until they hold. */
    static void await(Step assertions) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                assertions.run();
                return;
            } catch (Exception | AssertionError notYet) {
                if (System.nanoTime() > deadline) {
                    throw new AssertionError(notYet.getMessage() + "\n" + ask(Ui::scene, Runnable::run), notYet);
                }
                pause(50);
            }
        }
    }

    /** Where a key would go, and what any dialog says, for those who have only the log of a failure. */
    private static String scene() {
        IWorkbenchPart part = page().getActivePart();
        return visible(Shell.class).map(Ui::describe).collect(Collectors.joining("\n  ", "Open shells:\n  ", "\n"))
                + "Focus: " + display().getFocusControl()
                + "\nActive part: " + (part == null ? "none" : part.getTitle());
    }

    private static String describe(Shell shell) {
        return "\"" + shell.getText() + "\""
                + (shell.equals(display().getActiveShell()) ? ", active" : "")
                + (shell.isEnabled() ? "" : ", disabled")
                + (shell.getParent() == null ? "" : ": " + labels(shell));
    }

    private static String labels(Shell dialog) {
        return within(dialog)
                .flatMap(each -> each instanceof Label label ? Stream.of(label.getText()) : Stream.empty())
                .collect(Collectors.joining());
    }

    static void pause(long millis) {
        LockSupport.parkNanos(Duration.ofMillis(millis).toNanos());
    }

    static Display display() {
        return PlatformUI.getWorkbench().getDisplay();
    }

    static IWorkbenchPage page() {
        return PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
    }

    /** In xdotool's spelling, such as {@code ctrl+1}. */
    static void press(String... keys) {
        for (String key : keys) {
            xdotool("key", key);
        }
    }

    static void type(String text) {
        xdotool("type", "--delay", "30", text);
    }

    /** The first key that is sent to a new display can get lost, so this sends idle ones until one arrives. */
    static void awaitKeyboard() {
        AtomicBoolean hasArrived = new AtomicBoolean();
        Listener listener = event -> hasArrived.set(true);
        onUi(() -> display().addFilter(SWT.KeyDown, listener));
        await(() -> {
            press("shift");
            assertThat(hasArrived).isTrue();
        });
        onUi(() -> display().removeFilter(SWT.KeyDown, listener));
    }

    /** One of CoEdPilot's two-step shortcuts. Returns once its command has begun. */
    static void shortcut(String letter) {
        awaitWorkbench();
        AtomicBoolean hasBegun = new AtomicBoolean();
        ICommandService commands = PlatformUI.getWorkbench().getService(ICommandService.class);
        IExecutionListener listener = new OnCommand(() -> hasBegun.set(true));
        onUi(() -> commands.addExecutionListener(listener));
        try {
            // In one go: a second after the first stroke, Eclipse opens a list of keys that takes the focus.
            xdotool("key", "alt+shift+p", letter);
            await(() -> assertThat(hasBegun)
                    .withFailMessage("Alt+Shift+P, %s ran no command", letter)
                    .isTrue());
        } finally {
            onUi(() -> commands.removeExecutionListener(listener));
        }
    }

    static void click(Callable<Point> onScreen, int button) {
        Point point = fromUi(onScreen);
        xdotool("mousemove", String.valueOf(point.x), String.valueOf(point.y), "click", String.valueOf(button));
    }

    static void push(String label) {
        Button button = find(
                Button.class, each -> each.isEnabled() && plain(each.getText()).equals(label));
        onUi(() -> display().asyncExec(() -> button.notifyListeners(SWT.Selection, new Event())));
    }

    static String plain(String label) {
        return LegacyActionTools.removeMnemonics(label);
    }

    /** The first visible one that fits, once there is one. The newest shell is searched first. */
    static <T extends Control> T find(Class<T> type, Predicate<T> fits) {
        AtomicReference<T> found = new AtomicReference<>();
        await(() -> found.set(fromUi(() -> visible(type).filter(fits).findFirst())
                .orElseThrow(() -> new AssertionError("no such " + type.getSimpleName() + " shows"))));
        return found.get();
    }

    static <T extends Control> Stream<T> visible(Class<T> type) {
        List<Shell> shells = new ArrayList<>(List.of(display().getShells()));
        Collections.reverse(shells);
        return shells.stream().flatMap(Ui::within).filter(type::isInstance).map(type::cast);
    }

    static Stream<Control> within(Control control) {
        Control[] children = control instanceof Composite parent ? parent.getChildren() : new Control[0];
        return control.isVisible()
                ? Stream.concat(Stream.of(control), Stream.of(children).flatMap(Ui::within))
                : Stream.empty();
    }

    /** Once it has the keyboard. */
    static Shell dialog(String title) {
        return find(
                Shell.class,
                shell -> shell.getText().startsWith(title)
                        && shell.equals(display().getActiveShell()));
    }

    static void awaitWorkbench() {
        await(() -> assertThat(fromUi(() -> display().getActiveShell()))
                .isSameAs(page().getWorkbenchWindow().getShell()));
    }

    /** Closes the dialog that says why something was refused, and returns its text. */
    static String refusal() {
        Shell dialog = find(Shell.class, shell -> shell.getText().equals("CoEdPilot"));
        String text = fromUi(() -> labels(dialog));
        push("OK");
        awaitWorkbench();
        return text;
    }

    /** For people to look at, in {@code target/screenshots}. */
    static void screenshot(String name) {
        pause(400);
        onUi(() -> {
            ImageLoader loader = new ImageLoader();
            loader.data = new ImageData[] {screen()};
            Path folder = Files.createDirectories(Path.of(System.getProperty("screenshots")));
            loader.save(folder.resolve(name + ".png").toString(), SWT.IMAGE_PNG);
        });
    }

    static ImageData screen() {
        Image image =
                new Image(display(), display().getBounds().width, display().getBounds().height);
        GC screen = new GC(display());
        screen.copyArea(image, 0, 0);
        screen.dispose();
        ImageData pixels = image.getImageData();
        image.dispose();
        return pixels;
    }

    static void run(String... command) {
        try {
            assertThat(new ProcessBuilder(command).start().waitFor())
                    .as(command[0])
                    .isZero();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static void xdotool(String... arguments) {
        // Keys that arrive during a modal operation are lost.
        onUi(() -> {});
        run(Stream.concat(Stream.of("xdotool"), Stream.of(arguments)).toArray(String[]::new));
        // The next step may rest on what this one does, and an idle UI thread has handled it.
        pause(60);
        onUi(() -> {});
    }

    private record OnCommand(Runnable action) implements IExecutionListener {
        @Override
        public void preExecute(String command, ExecutionEvent event) {
            action.run();
        }

        @Override
        public void postExecuteSuccess(String command, Object result) {}

        @Override
        public void postExecuteFailure(String command, org.eclipse.core.commands.ExecutionException failure) {}

        @Override
        public void notHandled(String command, NotHandledException failure) {}
    }
}
