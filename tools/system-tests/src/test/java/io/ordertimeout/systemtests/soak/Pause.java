package io.ordertimeout.systemtests.soak;

/**
 * A pause of timeouts, as its caller saw it. It began and ended somewhere within the two calls, with their repeats.
 *
 * @param pauseSentAt before this it had surely not begun
 * @param pausedAt from here on it surely held
 * @param resumeSentAt until here it surely held
 * @param resumedAt by now it had surely ended
 */
record Pause(long pauseSentAt, long pausedAt, long resumeSentAt, long resumedAt) {

    /** The earliest that its grace can have ended: as long again as it lasted, and at most the default timeout. */
    long earliestGraceEnd() {
        return resumeSentAt + Math.min(resumeSentAt - pausedAt, Deployment.DEFAULT_TIMEOUT.toMillis());
    }
}
