/** The calls under {@code /v1}. A record that only one controller uses is nested in it. */
@NullMarked
package io.ordertimeout.adapter.web.api.controller;

import org.jspecify.annotations.NullMarked;
