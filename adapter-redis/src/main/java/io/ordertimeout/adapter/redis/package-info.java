/**
 * The backend on Redis keyspace notifications. Start with {@code RedisTimeouts}, which explains the mechanism.
 *
 * <ul>
 *   <li>{@code AlarmWriter} puts alarms into Redis, and {@code AlarmClaimer} fires them, both through
 *       {@code RedisAlarmStore}.
 *   <li>{@code Resync} copies the database's alarms to a Redis that may have lost some.
 *   <li>{@code ConnectionSupervisor} connects through {@code RedisConnector}, tests Redis with {@code KeyspaceProbe},
 *       and reports each {@code FailureKind} as a health issue.
 * </ul>
 */
@NullMarked
package io.ordertimeout.adapter.redis;

import org.jspecify.annotations.NullMarked;
