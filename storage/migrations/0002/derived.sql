-- The columns of data.<dataset> that an expression computes, and the columns that each is made from, as JSON.
CREATE TABLE store.derived_columns (
    dataset VARCHAR NOT NULL, position INTEGER NOT NULL, name VARCHAR NOT NULL, expression VARCHAR NOT NULL,
    inputs VARCHAR NOT NULL
);
