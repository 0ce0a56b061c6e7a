-- The tables of order-timeout, for MySQL and MariaDB. The binary collation makes ids case-sensitive.
-- The columns that a timeout sets have a fixed width, so that InnoDB updates the row in place.
-- Times are epoch milliseconds, so that nothing depends on a zone. The views show them as timestamps.
-- Each statement on a table can run twice, because a first start may be killed halfway.

-- What can change in an order.
CREATE TABLE IF NOT EXISTS ${t}orders (
    id                VARCHAR(128) NOT NULL PRIMARY KEY,
    state             ENUM('AWAITING_DEADLINE', 'AWAITING_REMINDER', 'AWAITING_CHECK', 'AWAITING_RECHECK', 'PAID', 'CANCELLED', 'CANCEL_REQUESTED', 'CANCEL_UNVERIFIED') NOT NULL,
    state_at          BIGINT NOT NULL, -- its next alarm, or when it closed
    version           INT NOT NULL DEFAULT 1,
    created_at        BIGINT NOT NULL,
    expires_at        BIGINT NOT NULL,
    remind_before     VARCHAR(100), -- milliseconds, joined by commas
    amount            BIGINT, -- in minor units
    currency          VARCHAR(3),
    cancel_reason     ENUM('', 'TIMEOUT', 'REQUESTED', 'UNVERIFIED') NOT NULL DEFAULT '',
    fired_by          CHAR(16) COLLATE ascii_general_ci NOT NULL DEFAULT '', -- the backend that noticed the deadline, or empty
    payment_id        VARCHAR(128),
    check_attempts    INT NOT NULL DEFAULT 0, -- how often the payment check has asked about it
    first_failed_at   BIGINT, -- when the payment check first got no answer
    check_leased      BOOLEAN NOT NULL DEFAULT FALSE, -- whether an instance is asking about it now
    refunded_payments MEDIUMTEXT, -- a JSON array of the payment ids that must be refunded
    payment_metadata  MEDIUMTEXT, -- a JSON object
    paid_amount       BIGINT, -- the payment's, where the order has none
    paid_currency     VARCHAR(3), -- likewise
    note              VARCHAR(400), -- of the request to cancel or to refund it
    refunded_at       BIGINT, -- when the shop requested its refund
    end_batch         BIGINT NOT NULL DEFAULT 0, -- the batch of the event that says that it was paid or cancelled
    INDEX ${t}orders_by_state (state, state_at, id)
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- What the shop asked for when it placed an order. It never changes, so a timeout does not rewrite it.
CREATE TABLE IF NOT EXISTS ${t}order_terms (
    id                 VARCHAR(128) NOT NULL PRIMARY KEY,
    created_at         BIGINT NOT NULL DEFAULT 0, -- the order's, indexed here so that no timeout writes that index
    requested_timeout  BIGINT, -- in milliseconds
    requested_expiry   BIGINT,
    requested_amount   BIGINT,
    requested_currency VARCHAR(3),
    customer_id        VARCHAR(128),
    metadata           MEDIUMTEXT, -- a JSON object
    context            VARCHAR(1000), -- what a ContextCarrier saved
    INDEX ${t}order_terms_by_customer (customer_id, created_at, id),
    INDEX ${t}order_terms_by_age (created_at, id)
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- The deadline of each order that is AWAITING_REMINDER, whose state_at is the reminder's. Other orders write nothing here.
CREATE TABLE IF NOT EXISTS ${t}reminded_orders (
    id         VARCHAR(128) NOT NULL PRIMARY KEY,
    expires_at BIGINT NOT NULL,
    INDEX ${t}reminded_orders_by_deadline (expires_at, id)
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS ${t}timers (
    id       VARCHAR(193) NOT NULL PRIMARY KEY, -- kind/key
    kind     VARCHAR(64) NOT NULL DEFAULT '', -- the id's, for the list of one kind by deadline
    state    ENUM('PENDING', 'FIRED', 'CANCELLED') NOT NULL,
    state_at BIGINT NOT NULL, -- its alarm, or when it fired or was cancelled
    fire_at  BIGINT NOT NULL,
    fired_by CHAR(16) COLLATE ascii_general_ci NOT NULL DEFAULT '',
    payload  MEDIUMTEXT, -- a JSON object
    context  VARCHAR(1000), -- what a ContextCarrier saved
    INDEX ${t}timers_by_state (state, state_at, id),
    INDEX ${t}timers_by_state_and_id (state, id),
    INDEX ${t}timers_by_kind (kind, state, state_at, id)
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- Events of one type that were committed together. A batch gets its place in the feed after its commit.
CREATE TABLE IF NOT EXISTS ${t}event_batches (
    id            BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    last_position BIGINT NOT NULL DEFAULT 0, -- the feed position of its last event; 0 until it is numbered
    type          VARCHAR(32) NOT NULL,
    timer_kind    VARCHAR(64),
    event_count   INT NOT NULL,
    created_at    BIGINT NOT NULL,
    nonce         BIGINT, -- of paid or cancelled orders: the random part of their events' ids
    subjects      MEDIUMTEXT, -- of paid or cancelled orders: a line for each, with its id, a tab and its place in the batch
    receivers     MEDIUMTEXT, -- the codes of the receivers that got outbox rows with it or handled it inline, joined by commas
    INDEX ${t}event_batches_by_position (last_position, id),
    INDEX ${t}event_batches_by_type (type, timer_kind)
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- One row for each event but order.paid and order.cancelled, with its order or timer as of then. Rows are never updated.
-- A paid or cancelled order changes no more, so its own row and its batch are that event. Format 2 wrote the first six columns for it.
CREATE TABLE IF NOT EXISTS ${t}events (
    batch_id          BIGINT NOT NULL,
    seq               INT NOT NULL, -- its place in the batch, from 0
    id                VARCHAR(64) NOT NULL,
    type              VARCHAR(32) NOT NULL,
    subject           VARCHAR(193) NOT NULL, -- the order's id, or the timer's
    created_at        BIGINT NOT NULL,
    state             VARCHAR(17),
    state_at          BIGINT,
    due_at            BIGINT, -- the order's expires_at, or the timer's fire_at
    fired_by          VARCHAR(16),
    version           INT,
    placed_at         BIGINT, -- the order's created_at
    remind_before     VARCHAR(100),
    amount            BIGINT,
    currency          VARCHAR(3),
    cancel_reason     VARCHAR(16),
    payment_id        VARCHAR(128),
    reminder_before   BIGINT, -- of order.reminder, in milliseconds
    previous_due_at   BIGINT, -- of order.rescheduled: the deadline before
    refund_payment_id VARCHAR(128), -- of order.refund_required
    refund_reason     VARCHAR(32),
    refund_amount     BIGINT,
    refund_currency   VARCHAR(3),
    payload           MEDIUMTEXT, -- the timer's payload, the metadata of a payment to refund, or a detached event's metadata
    detached          BOOLEAN NOT NULL DEFAULT FALSE, -- true for an event that outlived its order in format 1
    customer_id       VARCHAR(128), -- of a detached event; order_terms has that of any other
    context           VARCHAR(1000), -- the timer's
    PRIMARY KEY (batch_id, seq),
    INDEX ${t}events_by_subject (subject)
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- One row.
CREATE TABLE IF NOT EXISTS ${t}feed (
    id              INT NOT NULL PRIMARY KEY,
    last_position   BIGINT NOT NULL,
    deleted_through BIGINT NOT NULL -- the highest position that retention has deleted
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT IGNORE INTO ${t}feed VALUES (1, 0, 0);

-- One row.
CREATE TABLE IF NOT EXISTS ${t}pause (
    id           INT NOT NULL PRIMARY KEY,
    paused_since BIGINT, -- NULL once the pause is over and its grace is granted
    paused_until BIGINT, -- NULL for a pause without an end
    grace        BIGINT -- in milliseconds; NULL for the default
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT IGNORE INTO ${t}pause VALUES (1, NULL, NULL, NULL);

-- The payment checks that are required. While there is any, no order times out unasked.
CREATE TABLE IF NOT EXISTS ${t}payment_checks (
    owner VARCHAR(80) NOT NULL PRIMARY KEY -- 'jar', 'application <name>', or 'unknown' for one from an earlier release
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- Each webhook, and each group of handlers.
CREATE TABLE IF NOT EXISTS ${t}receivers (
    name          VARCHAR(200) NOT NULL PRIMARY KEY,
    feed_position BIGINT NOT NULL, -- its cursor in an earlier format, until the events after it are in the outbox; then -1
    seen_at       BIGINT NOT NULL, -- when an instance last had it in its settings
    code          VARCHAR(8) NOT NULL DEFAULT '' -- random, so that a name which is forgotten and used again is another receiver
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- The filter that one instance has for one receiver. Each start writes its own rows.
CREATE TABLE IF NOT EXISTS ${t}subscriptions (
    receiver     VARCHAR(200) NOT NULL,
    instance_id  VARCHAR(36) NOT NULL,
    generation   BIGINT NOT NULL, -- highest for the instance that started last
    event_types  MEDIUMTEXT NOT NULL, -- joined by commas; empty for all
    timer_kinds  MEDIUMTEXT NOT NULL, -- likewise
    longest_list INT NOT NULL DEFAULT 1, -- the most events in one call
    PRIMARY KEY (receiver, instance_id)
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- One row. It changes with the subscriptions, so that an instance can keep them in memory.
CREATE TABLE IF NOT EXISTS ${t}subscriptions_version (
    id      INT NOT NULL PRIMARY KEY,
    version BIGINT NOT NULL
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT IGNORE INTO ${t}subscriptions_version VALUES (1, 0);

-- An event that a receiver has yet to get. For a List handler, one row stands for consecutive events of a batch, until it fails.
CREATE TABLE IF NOT EXISTS ${t}outbox (
    receiver         VARCHAR(200) NOT NULL,
    event_key        BIGINT NOT NULL, -- the batch's id times 1000, plus the event's place in the batch
    event_count      INT NOT NULL, -- from that event on
    version          BIGINT NOT NULL, -- random at first, and raised by each claim and replay
    due_at           BIGINT NOT NULL, -- the next attempt, or the end of a lease; -1 once it is dead
    status           ENUM('PENDING', 'RETRYING', 'DEAD') NOT NULL DEFAULT 'PENDING',
    attempts         INT NOT NULL DEFAULT 0,
    unfinished_tries INT NOT NULL DEFAULT 0, -- claims in a row with no result, as when the JVM dies
    added_later      BOOLEAN NOT NULL DEFAULT FALSE, -- true if it was not written with its batch, which so does not name the receiver
    last_error       VARCHAR(1000),
    PRIMARY KEY (receiver, event_key),
    INDEX ${t}outbox_by_due_at (receiver, due_at, event_key)
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- How a delivery ended. A first try that succeeds leaves no row, since its batch names the receiver. In formats 1 and 2 each
-- delivery had a row, from its start; the upgrade moves those that are open or dead to the outbox.
CREATE TABLE IF NOT EXISTS ${t}deliveries (
    feed_position BIGINT NOT NULL,
    receiver      VARCHAR(200) NOT NULL,
    event_id      VARCHAR(64) NOT NULL,
    event_count   INT NOT NULL DEFAULT 1, -- from feed_position and event_id on
    status        ENUM('PENDING', 'RETRYING', 'DELIVERED', 'DEAD', 'DISCARDED') NOT NULL, -- DELIVERED or DISCARDED
    attempts      INT NOT NULL,
    due_at        BIGINT, -- only during an upgrade
    last_error    VARCHAR(1000),
    PRIMARY KEY (feed_position, receiver),
    INDEX ${t}deliveries_by_status (status, receiver, feed_position)
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- Each instance that has run lately.
CREATE TABLE IF NOT EXISTS ${t}instances (
    id                  VARCHAR(36) NOT NULL PRIMARY KEY,
    seen_at             BIGINT NOT NULL, -- renewed every few seconds while its workers run
    stopped             BOOLEAN NOT NULL,
    feed_read_until     BIGINT NOT NULL DEFAULT 0, -- until when the feed counts as read, by a call to this instance
    payment_check       VARCHAR(80), -- the owner of the payment check that it has
    unnamed_application VARCHAR(1000) -- its main class, where it has handlers and no name
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
