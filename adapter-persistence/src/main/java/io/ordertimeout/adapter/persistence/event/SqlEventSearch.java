package io.ordertimeout.adapter.persistence.event;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.search.EventSearch;
import io.ordertimeout.domain.event.Event;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An event's id ends with its primary key, {@code _<batch>_<seq>}, so finding one needs no index on the ids. */
public final class SqlEventSearch implements EventSearch {
    private static final Pattern ID = Pattern.compile("evt_[0-9a-z]+_(\\d{1,18})_(\\d{1,9})");

    private final Database database;

    public SqlEventSearch(Database database) {
        this.database = database;
    }

    @Override
    public Optional<Event> find(String id) {
        Matcher key = ID.matcher(id);
        if (!key.matches()) {
            return Optional.empty();
        }
        int seq = Integer.parseInt(key.group(2));
        List<EventBatch> batch = database.read(
                session -> session.getMapper(EventBatchMapper.class).find(List.of(Long.parseLong(key.group(1)))));
        return at(batch.stream().map(found -> found.positionOf(seq)).collect(Collectors.toSet())).stream()
                .filter(event -> event.id().equals(id))
                .findFirst();
    }

    @Override
    public List<Event> at(Set<Long> positions) {
        return database.read(session -> new EventReader(database, session).at(positions));
    }
}
