CREATE TABLE organizations (
    id    bigint PRIMARY KEY,
    name  varchar(100) NOT NULL,
    phone varchar(30)
);

CREATE TABLE addresses (
    organization_id bigint REFERENCES organizations ON DELETE CASCADE,
    kind            varchar(10),
    street          varchar(100) NOT NULL,
    city            varchar(50) NOT NULL,
    PRIMARY KEY (organization_id, kind)
);

INSERT INTO organizations SELECT n, 'Company  ' || n, '(555) 555-0100' FROM generate_series(1, 25000) n;
INSERT INTO addresses SELECT n, 'billing', n || ' Mill Lane', 'Leeds' FROM generate_series(1, 25000) n;
