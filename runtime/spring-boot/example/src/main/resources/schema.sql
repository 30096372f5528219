CREATE TABLE IF NOT EXISTS inbox (message text NOT NULL);
CREATE TABLE IF NOT EXISTS millrace_route_bookmark (leg varchar(200) PRIMARY KEY, version bigint NOT NULL, bookmark text NOT NULL);
