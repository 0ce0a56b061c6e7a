package io.ordertimeout.adapter.persistence.database;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.ibatis.type.JdbcType;
import org.apache.ibatis.type.TypeHandler;
import org.springframework.jdbc.core.RowMapper;

/**
 * Has MyBatis read a whole row with a {@link RowMapper}. It is for the records that a burst reads by the hundred
 * thousand: MyBatis's own mapping looks up each column by name, and the constructor by reflection, for every row.
 */
record RowMapperTypeHandler<T>(RowMapper<T> mapper) implements TypeHandler<T> {
    @Override
    public T getResult(ResultSet row, String firstColumn) throws SQLException {
        return mapper.mapRow(row, 0);
    }

    @Override
    public T getResult(ResultSet row, int firstColumn) throws SQLException {
        return mapper.mapRow(row, 0);
    }

    @Override
    public T getResult(CallableStatement call, int column) {
        throw new UnsupportedOperationException("A whole row is no output of a procedure");
    }

    @Override
    public void setParameter(PreparedStatement statement, int index, T row, JdbcType type) {
        throw new UnsupportedOperationException("A whole row is no parameter");
    }
}
