-- A new row in every table.
SELECT format('INSERT INTO %I VALUES (2, ''open'', 250)', tablename) FROM pg_tables WHERE schemaname = 'public' \gexec

UPDATE invoices SET status = 'paid' WHERE id = 1;
DELETE FROM invoices WHERE id = 2;
