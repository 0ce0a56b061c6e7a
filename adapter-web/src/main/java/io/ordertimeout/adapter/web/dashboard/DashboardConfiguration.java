package io.ordertimeout.adapter.web.dashboard;

import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/**
 * The dashboard. It needs the API, a {@code Clock} and {@link DashboardSettings} as beans, and offers a
 * {@code ChangeListener} that must be told of each commit.
 */
@Configuration(proxyBeanMethods = false)
@Import({ActivityRecorder.class, DashboardController.class})
public class DashboardConfiguration {}
