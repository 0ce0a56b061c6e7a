package io.ordertimeout.adapter.persistence.schema;

import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import io.ordertimeout.adapter.persistence.store.RowState;
import io.ordertimeout.application.paymentcheck.PaymentCheckRequirement;
import io.ordertimeout.domain.order.CancelReason;
import java.util.List;
import org.springframework.jdbc.core.namedparam.MapSqlParameterSource;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;

/** Copies all tables but the journal. The database does it alone, with INSERT ... SELECT. */
record PlainTablesCopy(MaintenanceConnection connection, TableNames names) {

    /** At 8 KiB of metadata each, a transaction on H2 still fits a small heap. */
    private static final int ROWS_AT_ONCE = 2_000;

    /**
     * One table. The insert selects from the source under the alias {@code s}.
     *
     * @param key the leading column of the primary key in both tables
     * @param filter which of the source's rows are copied
     */
    private record Step(String table, String key, String source, String filter, String insert) {
        /** The whole of the old table of the same name. */
        Step(String table, String key, String insert) {
            this(table, key, "${old}" + table, "1 = 1", insert);
        }
    }

    /** Format 1 had one state for an order's first payment check and its repeats, and one for every cancelled order. */
    private static final String ORDER_STATE =
            "CASE WHEN stage = %d AND asks > 0 THEN '%s' WHEN cancel_reason = %d THEN '%s' WHEN cancel_reason = %d THEN '%s' ELSE %s END"
                    .formatted(
                            Format1Codes.ORDER_STATES.indexOf(RowState.AWAITING_CHECK),
                            RowState.AWAITING_RECHECK,
                            Format1Codes.CANCEL_REASONS.indexOf(CancelReason.REQUESTED.name()),
                            RowState.CANCEL_REQUESTED,
                            Format1Codes.CANCEL_REASONS.indexOf(CancelReason.UNVERIFIED.name()),
                            RowState.CANCEL_UNVERIFIED,
                            Format1Codes.nameOf("stage", Format1Codes.ORDER_STATES));

    private static final List<Step> STEPS = List.of(
            new Step("orders", "id", """
        INSERT INTO ${t}orders (id, state, state_at, version, created_at, expires_at, remind_before, amount, currency,
            cancel_reason, fired_by, payment_id, check_attempts, first_failed_at, refunded_payments)
        SELECT s.id, %s, stage_at, version, created_at, expires_at, remind_before, amount, currency,
            %s, fired_by, REPLACE(payment_id, :nul, :symbol), asks, first_failed_at, refunds
        FROM ${old}orders s LEFT JOIN ${old}order_terms t ON t.id = s.id""".formatted(
                            ORDER_STATE, Format1Codes.nameOf("cancel_reason", Format1Codes.CANCEL_REASONS))),
            new Step(
                    "reminded_orders",
                    "id",
                    "${t}orders",
                    "s.state = 'AWAITING_REMINDER'",
                    "INSERT INTO ${t}reminded_orders (id, expires_at) SELECT id, expires_at FROM ${t}orders s"),
            new Step("order_terms", "id", """
        INSERT INTO ${t}order_terms (id, created_at, requested_timeout, requested_expiry, requested_amount, requested_currency,
            customer_id, metadata)
        SELECT id, COALESCE((SELECT created_at FROM ${old}orders o WHERE o.id = s.id), 0),
                        asked_timeout, asked_expiry, amount, currency, REPLACE(customer_id, :nul, :symbol), metadata
        FROM ${old}order_terms s"""),
            new Step("timers", "id", """
        INSERT INTO ${t}timers (id, kind, state, state_at, fire_at, fired_by, payload)
        SELECT id, SUBSTRING(id, 1, POSITION('/' IN id) - 1), %s, stage_at, fire_at, fired_by, payload
        FROM ${old}timers s""".formatted(Format1Codes.nameOf("stage", Format1Codes.TIMER_STATES))),
            new Step("deliveries", "feed_position", """
        INSERT INTO ${t}deliveries (feed_position, receiver, event_id, status, attempts, due_at, last_error)
        SELECT feed_position, webhook, event_id, %s, attempts, due_at, last_error FROM ${old}deliveries s""".formatted(
                            Format1Codes.nameOf("stage", Format1Codes.DELIVERY_STATUSES))));

    /** These are small, so each is replaced whole. */
    private static final List<String> SMALL_TABLES = List.of(
            "DELETE FROM ${t}receivers",
            "INSERT INTO ${t}receivers (name, feed_position, seen_at) SELECT webhook, feed_position, seen_at FROM ${old}webhooks",
            "UPDATE ${t}feed SET last_position = COALESCE((SELECT last_position FROM ${old}feed), 0),"
                    + " deleted_through = COALESCE((SELECT trimmed_through FROM ${old}feed), 0)",
            "UPDATE ${t}pause SET paused_since = (SELECT starts_at FROM ${old}pause), paused_until = (SELECT ends_at FROM ${old}pause)",
            "DELETE FROM ${t}payment_checks",
            "INSERT INTO ${t}payment_checks SELECT '" + PaymentCheckRequirement.UNKNOWN
                    + "' FROM ${t}feed WHERE EXISTS (SELECT 1 FROM ${t}orders WHERE state IN ('AWAITING_CHECK', 'AWAITING_RECHECK'))");

    void run() {
        STEPS.forEach(this::copy);
        connection.inTransaction(() -> {
            SMALL_TABLES.forEach(sql -> connection.jdbc().update(names.in(sql)));
            return true;
        });
    }

    private void copy(Step step) {
        String source = names.in(step.source());
        String target = names.current(step.table());
        UpgradeProgress progress = new UpgradeProgress(
                step.table(),
                connection.queryForLong("SELECT COUNT(*) FROM " + target),
                connection.queryForLong("SELECT COUNT(*) FROM " + source + " s WHERE " + step.filter()));
        NamedParameterJdbcTemplate jdbc = new NamedParameterJdbcTemplate(connection.jdbc());
        MapSqlParameterSource values =
                new MapSqlParameterSource("nul", Format1Codes.NUL).addValue("symbol", Format1Codes.NUL_SYMBOL);
        Object after =
                jdbc.queryForObject("SELECT MAX(%s) FROM %s".formatted(step.key(), target), values, Object.class);
        while (true) {
            String rest = after == null ? " WHERE 1 = 1" : " WHERE s." + step.key() + " > :after";
            values.addValue("after", after);
            Object through = jdbc.queryForObject(
                    "SELECT MAX(k) FROM (SELECT %1$s AS k FROM %2$s s %3$s ORDER BY %1$s LIMIT %4$s) page"
                            .formatted(step.key(), source, rest, ROWS_AT_ONCE),
                    values,
                    Object.class);
            if (through == null) {
                break;
            }
            values.addValue("through", through);
            progress.add(connection.inTransaction(() -> jdbc.update(
                    names.in(step.insert()) + rest + " AND s." + step.key() + " <= :through AND " + step.filter(),
                    values)));
            after = through;
        }
        progress.requireComplete();
    }
}
