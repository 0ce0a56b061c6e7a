package io.ordertimeout.adapter.web.api.security;

import jakarta.servlet.http.HttpServletRequest;

/** Tells the dashboard whether to offer its buttons. In a shop, the shop's own login decides. */
public interface WriteAccess {
    /** Whether the caller may change things. */
    boolean mayWrite(HttpServletRequest request);
}
