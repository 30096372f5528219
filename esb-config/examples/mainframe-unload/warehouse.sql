CREATE TABLE policy (
    pol_no   varchar(8) PRIMARY KEY,
    holder   varchar(20) NOT NULL,
    start_dt date,
    balance  numeric(9, 2) NOT NULL
);

CREATE TABLE coverage (
    pol_no    varchar(8) REFERENCES policy,
    seq       integer,
    cov_code  varchar(4) NOT NULL,
    cov_limit integer NOT NULL,
    PRIMARY KEY (pol_no, seq)
);
