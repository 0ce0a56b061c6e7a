package io.ordertimeout.benchmarks.report;

import java.util.ArrayList;
import java.util.List;

/** A Markdown table under a heading, with its notes. */
public final class MarkdownTable {
    private static final int HEADER_ROWS = 2;

    private final String title;
    private final List<String> rows = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    public MarkdownTable(String title, String... columns) {
        this.title = title;
        row(columns);
        rows.add("|---".repeat(columns.length) + "|");
    }

    public void row(String... cells) {
        rows.add("| " + String.join(" | ", cells) + " |");
    }

    public void note(String text) {
        notes.add(text);
    }

    /** Prints nothing if it has no rows, as when {@code --only} left a part no contender. */
    public void print() {
        if (rows.size() == HEADER_ROWS) {
            return;
        }
        System.out.println("### " + title + "\n\n" + String.join("\n", rows) + "\n");
        notes.forEach(note -> System.out.println(note + "\n"));
    }
}
