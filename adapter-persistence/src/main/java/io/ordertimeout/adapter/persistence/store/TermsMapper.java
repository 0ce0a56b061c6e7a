package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;

/** The statements on the table {@code order_terms}. */
interface TermsMapper {

    @Lang(BulkParameters.class)
    @Insert("INSERT INTO ${t}order_terms (" + TermsRow.COLUMNS + ") VALUES #{rows}")
    void insert(List<TermsRow> rows);

    @Lang(BulkParameters.class)
    @Select("SELECT " + TermsRow.COLUMNS + " FROM ${t}order_terms ${by_key} WHERE id IN #{ids} ${locking}")
    List<TermsRow> find(List<String> ids, String locking);
}
