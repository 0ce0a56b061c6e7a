<?xml version="1.0" encoding="UTF-8"?>
<!-- In XML, since the annotations moved from javax to jakarta between the versions under test. -->
<entity-mappings xmlns="http://xmlns.jcp.org/xml/ns/persistence/orm" version="2.2">
  <entity class="io.ordertimeout.compatibility.Stock" access="FIELD">
    <attributes>
      <id name="sku"/>
      <basic name="quantity"/>
    </attributes>
  </entity>
</entity-mappings>
