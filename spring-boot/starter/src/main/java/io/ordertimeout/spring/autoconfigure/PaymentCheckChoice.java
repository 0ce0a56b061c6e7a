package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.application.paymentcheck.PaymentChecker;
import java.util.Optional;

/** The payment check that this instance has, if any: the URL in the settings, or the application's bean. */
public record PaymentCheckChoice(Optional<PaymentChecker.Settings> settings) {}
