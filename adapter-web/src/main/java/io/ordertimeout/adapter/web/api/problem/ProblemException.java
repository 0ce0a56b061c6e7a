package io.ordertimeout.adapter.web.api.problem;

/** Ends a call with a problem. It is an answer and not a failure, so it has no stack trace. */
public final class ProblemException extends RuntimeException {
    private final Problem problem;

    public ProblemException(Problem problem) {
        super(problem.code(), null, false, false);
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }
}
