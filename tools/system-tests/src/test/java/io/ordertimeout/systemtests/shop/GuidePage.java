package io.ordertimeout.systemtests.shop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A page of the manual, for tests that run what it prints. */
record GuidePage(String text) {

    static GuidePage read(String name) throws IOException {
        return new GuidePage(Files.readString(Path.of("../../docs", name)));
    }

    /** From one heading up to another. */
    GuidePage between(String first, String next) {
        return new GuidePage(text.substring(text.indexOf(first), text.indexOf(next)));
    }

    /** The contents of its code blocks in one language. */
    List<String> blocks(String language) {
        return matches("(?s)```" + language + "\n(.*?)```");
    }

    /** The first group of each match. */
    List<String> matches(String regex) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
