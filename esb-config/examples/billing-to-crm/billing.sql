CREATE TABLE accounts (
    id      bigint PRIMARY KEY,
    name    text NOT NULL,
    balance numeric(12, 2) NOT NULL,
    email   text,
    mobile  text
);
