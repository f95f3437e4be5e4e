import { expect } from "vitest";
import { POSTGRES_PATH, psql, startCluster } from "../support/content/cluster.ts";
import { prove } from "../support/content/prove.ts";

const asApp = (statement: string) => `PGUSER=app ${psql(statement)}`;

prove("postgres", [`${POSTGRES_PATH} initdb --version`, `${POSTGRES_PATH} psql --version`], {
  "postgres-permission-denied-schema-public": async (p) => {
    await startCluster(p);
    await p.ok(psql("CREATE ROLE app LOGIN", "CREATE DATABASE shop"));
    p.env.PGDATABASE = "shop";
    const create = asApp("CREATE TABLE users (id int)");
    await p.provoke(create);
    expect(await p.ok(asApp("SELECT current_database(), has_schema_privilege('public', 'CREATE')"))).toBe("shop|f");

    const grant = psql("GRANT CREATE ON SCHEMA public TO app");
    await p.ok(psql("GRANT ALL PRIVILEGES ON DATABASE shop TO app"));
    expect(await p.fails(create)).toContain("permission denied for schema public");
    await p.ok(`PGDATABASE=postgres ${grant}`);
    expect(await p.fails(create)).toContain("permission denied for schema public");

    await p.ok(`${grant}; ${create}`);
  },

  "postgres-permission-denied-table": async (p) => {
    await startCluster(p);
    await p.ok(psql("CREATE ROLE app LOGIN; CREATE ROLE migrator; GRANT CREATE ON SCHEMA public TO migrator"));
    const migrate = (table: string) => p.ok(psql(`SET ROLE migrator; CREATE TABLE ${table} (id int)`));
    const rights = "SELECT, INSERT, UPDATE, DELETE";
    const grantExisting = psql(`GRANT ${rights} ON ALL TABLES IN SCHEMA public TO app`);
    await migrate("users");
    await p.provoke(asApp("TABLE users"));
    expect(await p.ok(psql("SELECT tableowner FROM pg_tables WHERE tablename = 'users'"))).toBe("migrator");

    await p.ok(`${grantExisting}; ${asApp("TABLE users")}`);
    await migrate("orders");
    expect(await p.fails(asApp("TABLE orders"))).toContain("permission denied for table orders");
    await p.ok(psql(`ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ${rights} ON TABLES TO app`));
    await migrate("items");
    expect(await p.fails(asApp("TABLE items"))).toContain("permission denied for table items");

    await p.ok(grantExisting);
    await p.ok(psql(`ALTER DEFAULT PRIVILEGES FOR ROLE migrator IN SCHEMA public GRANT ${rights} ON TABLES TO app`));
    expect(await p.ok(psql("\\ddp"))).toContain("migrator|public|table");
    await migrate("carts");
    await p.ok(asApp("TABLE orders; TABLE items; TABLE carts"));
  },

  "postgres-duplicate-key-sequence-behind": async (p) => {
    await startCluster(p);
    await p.ok(psql("CREATE TABLE users (id serial PRIMARY KEY); INSERT INTO users SELECT generate_series(1, 5)"));
    const insert = "INSERT INTO users DEFAULT VALUES";
    const sequence = "pg_get_serial_sequence('users', 'id')";
    await p.provoke(psql(insert));
    expect(await p.ok(psql(`SELECT nextval(${sequence}), max(id) FROM users`))).toBe("2|5");

    expect(await p.ok(psql(`${insert} ON CONFLICT DO NOTHING`))).toBe("INSERT 0 0");

    await p.ok(psql(`BEGIN; LOCK TABLE users; SELECT setval(${sequence}, max(id)) FROM users; COMMIT`));
    expect(await p.ok(psql(`${insert} RETURNING id`))).toBe("6\nINSERT 0 1");
  },

  "postgres-transaction-aborted": async (p) => {
    await startCluster(p);
    await p.ok(psql("CREATE TABLE items (id int)"));
    const [good, bad, count] = ["INSERT INTO items VALUES (1)", "SELECT 1 / 0", "SELECT count(*) FROM items"];
    // A driver that swallows the first error shows only the last.
    await p.provoke(`set -o pipefail; ${psql("BEGIN", good, bad, count)} 2>&1 | tail -1`);
    expect(await p.ok("grep -m1 ERROR ../pg/log")).toContain("division by zero");

    expect(await p.ok(psql("BEGIN", good, bad, "COMMIT", count))).toMatch(/\nROLLBACK\n0$/);

    expect(await p.ok(psql("BEGIN", bad, "ROLLBACK", count))).toMatch(/\n0$/);
    const recovered = psql("BEGIN", good, "SAVEPOINT attempt", bad, "ROLLBACK TO SAVEPOINT attempt", "COMMIT", count);
    expect(await p.ok(recovered)).toMatch(/\nCOMMIT\n1$/);
  },

  "postgres-on-conflict-no-matching-constraint": async (p) => {
    await startCluster(p);
    await p.ok(
      psql(`CREATE TABLE users (email text, deleted_at date);
        CREATE UNIQUE INDEX users_email ON users (email) WHERE deleted_at IS NULL;
        CREATE TABLE members (team int, email text, UNIQUE (team, email));
        CREATE TABLE logins (email text); CREATE UNIQUE INDEX ON logins (lower(email))`),
    );
    const upsert = (table: string, target: string) =>
      psql(`INSERT INTO ${table} (email) VALUES ('user@example.com') ON CONFLICT ${target} DO NOTHING`);
    for (const table of ["users", "members", "logins"]) await p.provoke(upsert(table, "(email)"));
    expect(await p.ok(psql("SELECT indexdef FROM pg_indexes WHERE tablename = 'users'"))).toContain(
      "deleted_at IS NULL",
    );

    expect(await p.fails(upsert("users", "ON CONSTRAINT users_email"))).toContain("does not exist");

    const partial = upsert("users", "(email) WHERE deleted_at IS NULL");
    expect(await p.ok(`${partial}; ${partial}`)).toBe("INSERT 0 1\nINSERT 0 0");
    await p.ok(`${upsert("members", "(team, email)")}; ${upsert("logins", "(lower(email))")}`);
  },

  "postgres-relation-does-not-exist": async (p) => {
    await startCluster(p);
    await p.ok(psql('CREATE TABLE "Users" AS SELECT 1 AS id; CREATE SCHEMA shop; CREATE TABLE shop.orders (id int)'));
    await p.provoke(psql("SELECT * FROM Users"));
    await p.provoke(psql("SELECT * FROM orders"));
    const find = "SELECT format('%I.%I', schemaname, tablename) FROM pg_tables WHERE tablename ILIKE 'users'";
    expect(await p.ok(psql(find))).toBe('public."Users"');

    expect(await p.fails(psql("SELECT * FROM public.Users"))).toContain('"public.users" does not exist');
    const created = psql("CREATE TABLE IF NOT EXISTS Users (id int)", "SELECT count(*) FROM Users");
    expect(await p.ok(created)).toBe("CREATE TABLE\n0");

    expect(await p.ok(psql('SELECT count(*) FROM public."Users"', "SELECT count(*) FROM shop.orders"))).toBe("1\n0");
  },
});
