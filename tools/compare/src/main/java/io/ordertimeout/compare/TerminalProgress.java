package io.ordertimeout.compare;

import io.ordertimeout.compare.run.Comparison;
import java.util.function.Consumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** A bar on standard error: redrawn in a terminal, and a line for each step in a log. */
final class TerminalProgress implements Comparison.Progress, AutoCloseable {
    /** Fixed, because measuring the terminal makes JLine reset SIGINT, and Ctrl-C would then skip the clean-up. */
    private static final int WIDTH = 79;

    @SuppressWarnings("SystemConsoleNull") // Null where there is no terminal, in Java 17 and again from 25.
    private final boolean redraw = System.console() != null;

    private final ProgressBar bar;

    TerminalProgress() {
        Consumer<String> draw = redraw ? line -> System.err.print("\r" + line) : System.err::println;
        ProgressBarBuilder builder = new ProgressBarBuilder()
                .setTaskName("compare")
                .setInitialMax(1)
                .setStyle(ProgressBarStyle.ASCII)
                .setConsumer(new DelegatingProgressBarConsumer(draw, WIDTH))
                .hideEta();
        this.bar = (redraw ? builder.continuousUpdate() : builder).build();
    }

    @Override
    public void next(String step, int done, int steps) {
        bar.maxHint(steps).stepTo(done).setExtraMessage(String.format("%-28s", step));
    }

    @Override
    public void close() {
        bar.close();
        System.err.println();
    }
}
