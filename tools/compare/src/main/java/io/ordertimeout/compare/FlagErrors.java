package io.ordertimeout.compare;

import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with a command line, without repeating anything that may be a password. */
public final class FlagErrors {
    private static final String HELP = ". --help lists the flags.";

    private FlagErrors() {}

    public static String explain(ParameterException failure) {
        if (failure instanceof UnmatchedArgumentException unmatched) {
            String name = unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
            return (name.matches("--[\\w.-]+") ? "Unknown flag " + name : "A value has no flag") + HELP;
        }
        // picocli quotes the word that it stumbled over, which may be the next flag with its value.
        return String.valueOf(failure.getMessage()).replaceAll("(?s)(=|://).*", "$1...") + HELP;
    }
}
