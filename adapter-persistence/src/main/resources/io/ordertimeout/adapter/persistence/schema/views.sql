-- The stable way to read by SQL. Values are spelt as in the API, and times are timestamps in UTC.
-- The service itself does not need them.

CREATE OR REPLACE VIEW ${t}orders_view AS
SELECT o.id,
       CASE WHEN o.state = 'PAID' THEN 'PAID' WHEN o.cancel_reason <> '' THEN 'CANCELLED' ELSE 'PENDING' END AS status,
       NULLIF(o.cancel_reason, '') AS cancel_reason,
       CASE WHEN o.cancel_reason <> '' THEN NULLIF(o.fired_by, '') END AS fired_by,
       t.customer_id,
       o.amount,
       o.currency,
       o.payment_id,
       t.metadata,
       o.version,
       ${utc(o.created_at)} AS created_at,
       ${utc(o.expires_at)} AS expires_at,
       CASE WHEN o.state = 'PAID' OR o.cancel_reason <> '' THEN ${utc(o.state_at)} END AS closed_at,
       o.note,
       o.payment_metadata,
       ${utc(o.refunded_at)} AS refunded_at
FROM ${t}orders o
JOIN ${t}order_terms t ON t.id = o.id;

CREATE OR REPLACE VIEW ${t}timers_view AS
SELECT id,
       LEFT(id, ${slash} - 1) AS kind,
       SUBSTRING(id, ${slash} + 1) AS ${key},
       state AS status,
       payload,
       NULLIF(fired_by, '') AS fired_by,
       ${utc(fire_at)} AS fire_at,
       CASE WHEN state = 'FIRED' THEN ${utc(state_at)} END AS fired_at
FROM ${t}timers;

-- Events that have a row, and then the endings, which are their order's row. The second half's join with events never matches. It
-- lets both halves have the same expressions, so that PostgreSQL gives each column one type.
CREATE OR REPLACE VIEW ${t}events_view AS
SELECT e.id,
       e.type,
       e.subject,
       ${utc(e.created_at)} AS created_at,
       NULLIF(b.last_position, 0) - b.event_count + 1 + e.seq AS feed_position,
       CASE WHEN COALESCE(e.state, o.state) IN ('PAID', 'FIRED') THEN COALESCE(e.state, o.state)
            WHEN COALESCE(e.cancel_reason, o.cancel_reason) <> '' THEN 'CANCELLED'
            ELSE 'PENDING' END AS status,
       NULLIF(COALESCE(e.cancel_reason, o.cancel_reason), '') AS cancel_reason,
       COALESCE(e.amount, o.amount) AS amount,
       COALESCE(e.currency, o.currency) AS currency,
       COALESCE(e.payment_id, o.payment_id) AS payment_id,
       e.refund_payment_id,
       e.refund_reason,
       e.refund_amount,
       e.refund_currency
FROM ${t}events e
JOIN ${t}event_batches b ON b.id = e.batch_id
LEFT JOIN ${t}orders o ON o.id = e.subject AND e.state IS NULL
UNION ALL
SELECT CONCAT('evt_', b.nonce, '_', b.id, '_', ${seq})${as(VARCHAR(64))},
       b.type,
       o.id${as(VARCHAR(193))},
       ${utc(b.created_at)},
       NULLIF(b.last_position, 0) - b.event_count + 1 + ${seq},
       CASE WHEN COALESCE(e.state, o.state) IN ('PAID', 'FIRED') THEN COALESCE(e.state, o.state)
            WHEN COALESCE(e.cancel_reason, o.cancel_reason) <> '' THEN 'CANCELLED'
            ELSE 'PENDING' END,
       NULLIF(COALESCE(e.cancel_reason, o.cancel_reason), ''),
       COALESCE(e.amount, o.amount),
       COALESCE(e.currency, o.currency),
       COALESCE(e.payment_id, o.payment_id),
       e.refund_payment_id,
       e.refund_reason,
       e.refund_amount,
       e.refund_currency
FROM ${t}orders o
JOIN ${t}event_batches b ON b.id = o.end_batch AND b.created_at = o.state_at
LEFT JOIN ${t}events e ON e.batch_id = b.id AND e.seq = -1;
