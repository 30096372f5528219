-- Moves the audit rows into a new schema, in one transaction. It fails, and clears nothing, if that schema exists.
CREATE PROCEDURE hand_over(night text) LANGUAGE plpgsql AS $$
DECLARE
    audit text;
BEGIN
    EXECUTE format('CREATE SCHEMA %I', night);
    FOR audit IN SELECT tablename FROM pg_tables WHERE schemaname = 'staging' AND tablename NOT LIKE 'millrace\_%'
    LOOP
        EXECUTE format('CREATE TABLE %I.%I AS TABLE staging.%2$I', night, audit);
        EXECUTE format('TRUNCATE staging.%I', audit);
    END LOOP;
END $$;
