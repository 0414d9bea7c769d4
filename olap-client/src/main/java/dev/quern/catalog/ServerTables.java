package dev.quern.catalog;

import dev.quern.access.User;
import dev.quern.catalog.SessionView.CursorRow;
import dev.quern.catalog.SessionView.SettingRow;
import dev.quern.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The tables of {@code pg_catalog} that describe types, functions, users, settings and the database. */
final class ServerTables {
    private static final long PG_PROC = 1255;

    /** Not among the tables: a query reads it as {@code pg_get_keywords()}. */
    static final PgTable<String> KEYWORDS = PgTable.<String>of(
                    "pg_get_keywords",
                    0,
                    inventory -> inventory.dialect().reservedWords().stream().sorted(),
                    "word text, catcode char=R, barelabel bool=f, catdesc text=reserved, baredesc text=requires AS")
            .with("word", word -> word);

    private ServerTables() {}

    static List<PgTable<?>> all() {
        return List.of(
                types(),
                functions(),
                descriptions(),
                roles(),
                users(),
                settings(),
                cursors(),
                preparedStatements(),
                accessMethods(),
                collations(),
                PgTable.single("pg_database", 1262, """
                                oid oid, datname name, datdba oid, encoding int4=6, datlocprovider char=c,
                                datistemplate bool=f, datallowconn bool=t, datconnlimit int4=-1, datfrozenxid oid=0,
                                datminmxid oid=0, dattablespace oid=1663, datcollate text=C, datctype text=C.UTF-8,
                                daticulocale text, datcollversion text, datacl text[]""")
                        .with("oid", row -> Oids.DATABASE)
                        .with("datname", row -> TableName.DATABASE)
                        .owned("datdba"),
                PgTable.single(
                                "pg_tablespace",
                                1213,
                                "oid oid=1663, spcname name=pg_default, spcowner oid, spcacl text[], spcoptions text[]")
                        .owned("spcowner"),
                PgTable.single("pg_language", 2612, """
                                oid oid=12, lanname name=internal, lanowner oid, lanispl bool=f, lanpltrusted bool=f,
                                lanplcallfoid oid=0, laninline oid=0, lanvalidator oid=0, lanacl text[]""").owned("lanowner"));
    }

    private static PgTable<PgTypeRow> types() {
        return PgTable.<PgTypeRow>of("pg_type", 1247, inventory -> PgTypeRow.ALL.stream(), """
                        oid oid, typname name, typnamespace oid=11, typowner oid, typlen int2, typbyval bool, typtype char,
                        typcategory char, typispreferred bool, typisdefined bool=t, typdelim char, typrelid oid=0,
                        typsubscript regproc=0, typelem oid, typarray oid, typinput regproc, typoutput regproc,
                        typreceive regproc, typsend regproc, typmodin regproc=0, typmodout regproc=0, typanalyze regproc=0,
                        typalign char, typstorage char, typnotnull bool=f, typbasetype oid=0, typtypmod int4=-1,
                        typndims int4=0, typcollation oid, typdefaultbin text, typdefault text, typacl text[]""")
                .with("oid", PgTypeRow::oid)
                .with("typname", PgTypeRow::name)
                .owned("typowner")
                .with("typlen", PgTypeRow::length)
                .with("typbyval", PgTypeRow::isByValue)
                .with("typtype", type -> type.isPseudo() ? 'p' : 'b')
                .with("typcategory", PgTypeRow::category)
                .with("typispreferred", PgTypeRow::isPreferred)
                .with("typdelim", type -> ',')
                .with("typelem", PgTypeRow::elementOid)
                .with("typarray", type -> type.isArray() ? 0 : type.base().arrayOid())
                .with("typinput", ofArrays("array_in"))
                .with("typoutput", ofArrays("array_out"))
                .with("typreceive", ofArrays("array_recv"))
                .with("typsend", ofArrays("array_send"))
                .with("typalign", PgTypeRow::alignment)
                .with("typstorage", PgTypeRow::storage)
                .with("typcollation", PgTypeRow::collation);
    }

    private static PgTable.Property<PgTypeRow> ofArrays(String function) {
        return type -> type.isArray() ? PgFunction.ARRAY_FUNCTIONS.get(function) : Long.valueOf(0);
    }

    private static PgTable<PgFunction> functions() {
        return PgTable.<PgFunction>of("pg_proc", PG_PROC, inventory -> inventory.functions().stream(), """
                        oid oid, proname name, pronamespace oid=11, proowner oid, prolang oid=12, procost float4=1,
                        prorows float4=0, provariadic oid, prosupport regproc=0, prokind char, prosecdef bool=f,
                        proleakproof bool=f, proisstrict bool, proretset bool, provolatile char, proparallel char=s,
                        pronargs int2, pronargdefaults int2=0, prorettype oid, proargtypes oidvector, proallargtypes oid[],
                        proargmodes char[], proargnames text[], proargdefaults text, protrftypes oid[], prosrc text,
                        probin text, prosqlbody text, proconfig text[], proacl text[]""")
                .with("oid", PgFunction::oid)
                .with("proname", PgFunction::name)
                .owned("proowner")
                .with("provariadic", function -> function.isVariadic() ? PgType.ANY.oid() : 0)
                .with("prokind", PgFunction::kind)
                .with("proretset", PgFunction::returnsSet)
                .with("provolatile", function -> function.name().equals("random") ? 'v' : 's')
                .with("pronargs", function -> function.arguments().size())
                .with("prorettype", function -> function.result().oid())
                .with(
                        "proargtypes",
                        function -> function.arguments().stream()
                                .map(PgTypeRow::oid)
                                .toList())
                .with("prosrc", PgFunction::name);
    }

    /** Only functions have any. */
    private static PgTable<PgFunction> descriptions() {
        return PgTable.<PgFunction>of(
                        "pg_description",
                        2609,
                        inventory -> inventory.functions().stream(),
                        "objoid oid, classoid oid, objsubid int4=0, description text")
                .with("objoid", PgFunction::oid)
                .with("classoid", function -> PG_PROC)
                .with("description", function -> function.entry().description());
    }

    private static PgTable<User> roles() {
        return PgTable.<User>of("pg_roles", 12_000, inventory -> inventory.users().stream(), """
                        rolname name, rolsuper bool, rolinherit bool=t, rolcreaterole bool, rolcreatedb bool=f,
                        rolcanlogin bool, rolreplication bool=f, rolconnlimit int4=-1, rolpassword text=********,
                        rolvaliduntil timestamptz, rolbypassrls bool=f, rolconfig text[], oid oid""")
                .with("rolname", User::name)
                .with("rolsuper", User::isAdmin)
                .with("rolcreaterole", User::isAdmin)
                .with("rolcanlogin", User::canLogIn)
                .with("oid", User::oid);
    }

    private static PgTable<User> users() {
        return PgTable.<User>of("pg_user", 12_014, inventory -> inventory.users().stream(), """
                        usename name, usesysid oid, usecreatedb bool=f, usesuper bool, userepl bool=f, usebypassrls bool=f,
                        passwd text=********, valuntil timestamptz, useconfig text[]""")
                .with("usename", User::name)
                .with("usesysid", User::oid)
                .with("usesuper", User::isAdmin);
    }

    private static PgTable<SettingRow> settings() {
        return PgTable.<SettingRow>of(
                        "pg_settings", 12_104, inventory -> inventory.catalog().session().settings().stream(), """
                        name text, setting text, unit text, category text, short_desc text, extra_desc text, context text,
                        vartype text=string, source text, min_val text, max_val text, enumvals text[], boot_val text,
                        reset_val text, sourcefile text, sourceline int4, pending_restart bool=f""")
                .with("name", SettingRow::name)
                .with("setting", SettingRow::value)
                .with("reset_val", SettingRow::resetValue)
                .with("short_desc", SettingRow::description);
    }

    private static PgTable<CursorRow> cursors() {
        return PgTable.<CursorRow>of(
                        "pg_cursors",
                        12_077,
                        inventory -> inventory.catalog().session().cursors().stream(),
                        "name text, statement text, is_holdable bool, is_binary bool=f, is_scrollable bool")
                .with("name", CursorRow::name)
                .with("statement", CursorRow::statement)
                .with("is_holdable", CursorRow::held)
                .with("is_scrollable", CursorRow::scrolls);
    }

    private static PgTable<Map.Entry<String, String>> preparedStatements() {
        return PgTable.<Map.Entry<String, String>>of(
                        "pg_prepared_statements",
                        12_095,
                        inventory -> inventory.catalog().session().preparedStatements().entrySet().stream(),
                        "name text, statement text")
                .with("name", Map.Entry::getKey)
                .with("statement", Map.Entry::getValue);
    }

    private static PgTable<Long> accessMethods() {
        return PgTable.<Long>of(
                        "pg_am",
                        2601,
                        inventory -> Stream.of(Oids.TABLE_METHOD, Oids.INDEX_METHOD),
                        "oid oid, amname name, amhandler regproc=0, amtype char")
                .with("oid", oid -> oid)
                .with("amname", oid -> oid == Oids.TABLE_METHOD ? "iceberg" : "btree")
                .with("amtype", oid -> oid == Oids.TABLE_METHOD ? 't' : 'i');
    }

    private static PgTable<Long> collations() {
        return PgTable.<Long>of(
                        "pg_collation", 3456, inventory -> Stream.of(Oids.DEFAULT_COLLATION, Oids.C_COLLATION), """
                        oid oid, collname name, collnamespace oid=11, collowner oid, collprovider char,
                        collisdeterministic bool=t, collencoding int4=-1, collcollate text=C, collctype text=C,
                        colliculocale text, collversion text""")
                .with("oid", oid -> oid)
                .with("collname", oid -> oid == Oids.C_COLLATION ? "C" : "default")
                .owned("collowner")
                .with("collprovider", oid -> oid == Oids.C_COLLATION ? 'c' : 'd');
    }
}
