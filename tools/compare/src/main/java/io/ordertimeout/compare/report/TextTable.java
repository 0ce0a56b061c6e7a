package io.ordertimeout.compare.report;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of text, each as long as the heads. */
record TextTable(List<String> heads, List<List<String>> rows) {
    record Cell(String head, String text) {}

    /** Each cell with its column's head, for a screen that is too narrow for columns. */
    List<List<Cell>> labelledRows() {
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> new Cell(heads.get(column), row.get(column)))
                        .toList())
                .toList();
    }

    /** Padded, so that it reads well in a terminal too. */
    String markdown() {
        List<Integer> widths = IntStream.range(0, heads.size())
                .mapToObj(column -> Stream.concat(Stream.of(heads), rows.stream())
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toList();
        List<String> rule = widths.stream().map("-"::repeat).toList();
        return Stream.concat(Stream.of(heads, rule), rows.stream())
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> row.get(column)
                                + " "
                                        .repeat(widths.get(column)
                                                - row.get(column).length()))
                        .collect(Collectors.joining(" | ", "| ", " |\n")))
                .collect(Collectors.joining());
    }
}
