package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.GroupCommit;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.order.OrderState;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.PlacedOrder;
import java.time.Clock;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Orders, in two tables. Single calls that arrive together share a transaction, unless they are in their caller's. */
final class SqlOrderStore extends SqlLockingStore<Order> implements OrderStore {

    private static final int TRIES = 10;

    /** With the largest metadata, this fills half of MariaDB's default packet at worst. */
    private static final int ORDERS_PER_INSERT = 500;

    private record Request(String id, Decision<Order> decision) {}

    private final GroupCommit<PlacedOrder, Optional<PlacedOrder>> adding = new GroupCommit<>(
            orders -> addAll(orders).stream().map(Optional::of).toList(),
            order -> addAll(List.of(order)).get(0));

    /** A group skips locked rows, so that it waits for nobody. A request that it passed over then waits alone. */
    private final GroupCommit<Request, Optional<OrderChange>> changing = new GroupCommit<>(
            requests -> changeAll(requests, LockMode.SKIP_LOCKED).stream()
                    .map(done -> Optional.of(done).filter(Optional::isPresent))
                    .toList(),
            request -> changeAll(List.of(request), LockMode.WAIT).get(0));

    private final RemindedOrders reminded;

    SqlOrderStore(Tables tables, EventWriter events, Clock clock) {
        super(tables, StateTable.ORDERS, events, clock);
        this.reminded = new RemindedOrders(database.mapper(RemindedOrders.Mapper.class));
    }

    @Override
    public List<Optional<PlacedOrder>> addIfAbsent(List<PlacedOrder> orders) {
        return orders.size() == 1 && !database.isJoined() ? List.of(adding.call(orders.get(0))) : addAll(orders);
    }

    @Override
    public Optional<OrderChange> change(String id, Decision<Order> decision) {
        Request request = new Request(id, decision);
        return database.isJoined() ? changeAll(List.of(request), LockMode.WAIT).get(0) : changing.call(request);
    }

    @Override
    public List<PlacedOrder> find(Collection<String> ids) {
        return List.copyOf(findById(List.copyOf(ids)).values());
    }

    @Override
    protected List<Order> lock(List<String> ids, LockMode mode) {
        return tables.orders().find(ids, mode.sql).stream()
                .map(OrderRow::toOrder)
                .toList();
    }

    @Override
    protected void update(List<Change<Order>> changes, Map<String, Long> endBatches) {
        Map<String, String> payments = new HashMap<>();
        for (Change<Order> change : changes) {
            if (change.after().state() instanceof OrderState.Paid paid) {
                payments.put(change.after().id(), paid.paymentId());
            }
        }
        OrderMapper orders = tables.orders();
        updateInGroups(
                changes,
                change -> OrderUpdate.of(
                        change, endBatches.getOrDefault(change.after().id(), 0L)),
                (to, ids) -> {
                    if (to.state() == RowState.PAID) {
                        Chunks.of(ids, database.dialect().maxListSize())
                                .forEach(some -> orders.updatePaid(
                                        to, some.stream().collect(Collectors.toMap(id -> id, payments::get))));
                    } else if (to.changesOnlyState()) {
                        orders.updateState(to, ids);
                    } else {
                        orders.update(to, ids);
                    }
                });
        reminded.update(changes);
    }

    /** Inserts first and looks only when a key is taken, as nearly all orders are new. */
    private List<Optional<PlacedOrder>> addAll(List<PlacedOrder> orders) {
        // Sorted as the key is, so that overlapping batches and other statements take their locks in the same order.
        Map<String, PlacedOrder> absent = new TreeMap<>(database.dialect().idOrder());
        orders.forEach(placed -> absent.putIfAbsent(placed.order().id(), placed));
        Map<String, PlacedOrder> stored = database.isJoined() ? insertJoined(absent) : insertAlone(absent);
        return orders.stream()
                .map(placed ->
                        Optional.ofNullable(stored.putIfAbsent(placed.order().id(), placed)))
                .toList();
    }

    /** Returns the orders that had some of the ids already. */
    private Map<String, PlacedOrder> insertAlone(Map<String, PlacedOrder> absent) {
        Map<String, PlacedOrder> stored = new HashMap<>();
        for (int tries = 1; !absent.isEmpty() && !database.insertAllIfAbsent(() -> insert(absent.values())); tries++) {
            if (tries == TRIES) {
                throw new StoreUnavailableException(
                        UnavailableReason.BUSY, "other calls keep placing the same ids", null);
            }
            stored.putAll(findById(List.copyOf(absent.keySet())));
            absent.keySet().removeAll(stored.keySet());
        }
        return stored;
    }

    /**
     * The same in a caller's transaction, whose snapshot may not show the order that has an id. Only a locking read does,
     * and that is safe only for an id that is known to be taken. So after a conflict the orders go one by one.
     */
    private Map<String, PlacedOrder> insertJoined(Map<String, PlacedOrder> absent) {
        Map<String, PlacedOrder> stored = new HashMap<>();
        if (absent.size() > 1) {
            stored.putAll(findById(List.copyOf(absent.keySet())));
            absent.keySet().removeAll(stored.keySet());
            if (database.insertAllIfAbsent(() -> insert(absent.values()))) {
                return stored;
            }
        }
        absent.forEach((id, order) -> {
            if (!database.insertIfAbsent(() -> insert(List.of(order)))) {
                PlacedOrder earlier = latestOrders().find(List.of(id)).get(id);
                if (earlier == null) {
                    throw new StoreUnavailableException(
                            UnavailableReason.BUSY, "the order with this id is being deleted", null);
                }
                stored.put(id, earlier);
            }
        });
        return stored;
    }

    private boolean insert(Collection<PlacedOrder> orders) {
        // At REPEATABLE READ on MySQL, a failed INSERT keeps a shared lock, and two callers that went on to change
        // the order would deadlock. So there an order that exists is only locked, and the insert of its terms fails.
        OrderMapper mapper = tables.orders();
        boolean locksGaps = database.locksGaps();
        for (List<PlacedOrder> chunk : Chunks.of(List.copyOf(orders), ORDERS_PER_INSERT)) {
            List<OrderMapper.NewRow> rows =
                    chunk.stream().map(OrderMapper.NewRow::of).toList();
            if ((locksGaps ? mapper.insertOrLock(rows) : mapper.insertIfAbsent(rows)) < rows.size()) {
                return false;
            }
            mapper.insertTerms(chunk.stream().map(TermsRow::of).toList());
            reminded.add(chunk.stream().map(PlacedOrder::order));
        }
        return true;
    }

    /** Gives nothing for a row that is unknown or skipped, or that an earlier request of the group is about. */
    private List<Optional<OrderChange>> changeAll(List<Request> requests, LockMode mode) {
        Map<String, Decision<Order>> decisions = new HashMap<>();
        requests.forEach(request -> decisions.putIfAbsent(request.id(), request.decision()));
        Supplier<Map<String, OrderChange>> work = () -> {
            List<Change<Order>> changes = change(
                    decisions.keySet(),
                    mode,
                    (order, now) -> requireNonNull(decisions.get(order.id())).decide(order, now));
            Map<String, PlacedOrder> placed =
                    latestOrders().withTerms(changes.stream().map(Change::after).toList());
            return changes.stream()
                    .collect(Collectors.toMap(
                            change -> change.after().id(),
                            change -> new OrderChange(
                                    change,
                                    requireNonNull(placed.get(change.after().id()))
                                            .terms())));
        };
        Map<String, OrderChange> done =
                mode == LockMode.WAIT ? database.writeWaitingForLocks(work) : database.write(work);
        return requests.stream()
                .map(request -> Optional.ofNullable(done.remove(request.id())))
                .toList();
    }

    private Map<String, PlacedOrder> findById(List<String> ids) {
        return database.read(() -> tables.orderReader().find(ids));
    }

    private OrderReader latestOrders() {
        return new OrderReader(tables.orders(), database.latestRows());
    }
}
