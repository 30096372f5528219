-- The same 22 tables in each division. With no load, only the log can tell an audit table the old row.
DO $$
DECLARE
    kind text;
BEGIN
    FOREACH kind IN ARRAY ARRAY[
        'accounts', 'adjustments', 'assets', 'budgets', 'claims', 'contracts', 'credit_notes', 'deliveries',
        'deposits', 'expenses', 'invoices', 'journals', 'leases', 'orders', 'payments', 'purchases',
        'quotes', 'receipts', 'refunds', 'returns', 'taxes', 'transfers']
    LOOP
        EXECUTE format('CREATE TABLE %I (id integer PRIMARY KEY, status text NOT NULL, amount numeric(12, 2))', kind);
        EXECUTE format('ALTER TABLE %I REPLICA IDENTITY FULL', kind);
        EXECUTE format('INSERT INTO %I VALUES (1, ''open'', 100)', kind);
    END LOOP;
END $$;
