-- The format that the tables are in. It is written last, so a row here means that they are complete.
-- Release 1.0 kept its own history under this name, and cannot read this table, so it refuses to start here.
CREATE TABLE IF NOT EXISTS ${history} (
    ${format_column} INT NOT NULL PRIMARY KEY,
    copying BOOLEAN NOT NULL -- true while the copy command fills the tables
);
INSERT INTO ${history} SELECT ${format}, FALSE FROM ${t}feed WHERE NOT EXISTS (SELECT 1 FROM ${history} WHERE ${format_column} = ${format});
