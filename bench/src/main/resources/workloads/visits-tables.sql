CREATE EXTENSION pgcrypto;

CREATE TABLE visits (
    shop    varchar(12),
    ticket  bigint,
    guest   text,
    phone   text,
    zip     text,
    amount  numeric(9, 2),
    day     date,
    changed timestamptz,
    paid    boolean,
    note    text,
    PRIMARY KEY (shop, ticket)
);
ALTER TABLE visits REPLICA IDENTITY FULL;

CREATE TABLE outbox (LIKE visits, place bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY);

-- From 0 up to 1, evenly, and the same in every run.
CREATE FUNCTION chance(seed bigint, salt int) RETURNS float8 LANGUAGE sql IMMUTABLE
    RETURN (hashint8extended(seed, salt) & 1073741823) / 1073741824.0::float8;

-- A third of the tickets are of one shop in 200.
CREATE FUNCTION shop_of(ticket bigint) RETURNS text LANGUAGE sql IMMUTABLE
    RETURN 'Köln-' || floor(200 * chance(ticket, 1) ^ 5)::text;
